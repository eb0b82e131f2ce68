// Every check on what is installed, and every rule of one. Whatever these files export is collected.
export * as clusterSupport from "./cluster-support.ts";
export * as copies from "./copies/crds.ts";
export * as copyRules from "./copies/rules.ts";
export * as apiReview from "./crd/api-review.ts";
export * as crdRules from "./crd/crd-rules.ts";
export * as installableRules from "./crd/installable/rules.ts";
export * as schemaRules from "./crd/schema-rules.ts";
export * as permissions from "./permissions.ts";
export * as selectors from "./selectors.ts";
export * as servedApis from "./served-apis.ts";
export * as unknowns from "./unknowns.ts";
export * as webhooks from "./webhooks.ts";
