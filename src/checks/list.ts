// Every check on what is installed, and every rule of one. Whatever these files export is collected.

export * as admission from "./admission/check.ts";
export * as clusterSupport from "./cluster-support.ts";
export * as copies from "./copies/crds.ts";
export * as roleCopies from "./copies/roles.ts";
export * as copyRules from "./copies/rules.ts";
export * as apiReview from "./crd/api-review.ts";
export * as crdRules from "./crd/crd-rules.ts";
export * as installableRules from "./crd/installable/rules.ts";
export * as schemaRules from "./crd/schema-rules.ts";
export * as data from "./data.ts";
export * as ownObjects from "./helm/own-objects.ts";
export * as ownership from "./helm/ownership.ts";
export * as releaseSize from "./helm/release-size.ts";
export * as reuseValues from "./helm/reuse-values.ts";
export * as immutableFields from "./immutable/check.ts";
export * as objects from "./objects.ts";
export * as permissions from "./permissions.ts";
export * as references from "./references.ts";
export * as rendering from "./rendering.ts";
export * as requirements from "./requirements.ts";
export * as servedApis from "./served-apis.ts";
export * as services from "./services.ts";
export * as values from "./values/check.ts";
export * as valueRules from "./values/rules.ts";
export * as webhooks from "./webhooks.ts";
export * as workloads from "./workloads.ts";
