// The objects that OLM makes from a CSV.

import { uniqueBy } from "../../data/collections.ts";
import { get, type JsonObject, listAt, objectAt, textAt } from "../../data/json.ts";
import { type Document, itemsIn, type Place } from "../../yaml/document.ts";
import { type Manifest, manifestsOf } from "../manifest.ts";

const INSTALL = ["spec", "install", "spec"];
const RBAC = "rbac.authorization.k8s.io/v1";
const WEBHOOK_KINDS: ReadonlyMap<unknown, string> = new Map([
  ["ValidatingAdmissionWebhook", "ValidatingWebhookConfiguration"],
  ["MutatingAdmissionWebhook", "MutatingWebhookConfiguration"],
]);

/** An object whose `body` is written in `source`. The rest of it is placed at `section`. */
function made(
  source: Document,
  section: Place,
  header: [apiVersion: string, kind: string, name: string],
  body: JsonObject,
): Document {
  const [apiVersion, kind, name] = header;
  return {
    file: source.file,
    value: { apiVersion, kind, metadata: { name }, ...body },
    place: (...path) =>
      path.length > 0 && get(source.value, path[0] as string) !== undefined ? source.place(...path) : section,
  };
}

export function derivedFrom(csv: Document): Manifest[] {
  const deployments = itemsIn(csv, ...INSTALL, "deployments").map((source) =>
    made(source, source.place("name"), ["apps/v1", "Deployment", textAt(source.value, "name") ?? ""], {
      spec: objectAt(source.value, "spec"),
    }),
  );
  const rolesIn = (list: string, kind: string): Document[] =>
    itemsIn(csv, ...INSTALL, list).map((source) =>
      made(source, csv.place("spec", "install"), [RBAC, kind, textAt(source.value, "serviceAccountName") ?? ""], {
        rules: listAt(source.value, "rules"),
      }),
    );
  const webhooks = itemsIn(csv, "spec", "webhookdefinitions").flatMap((source) => {
    const [kind, name = ""] = [WEBHOOK_KINDS.get(get(source.value, "type")), textAt(source.value, "generateName")];
    const section = csv.place("spec", "webhookdefinitions");
    return kind
      ? [made(source, section, ["admissionregistration.k8s.io/v1", kind, name], { webhooks: [{ name }] })]
      : [];
  });
  const roles = [...rolesIn("permissions", "Role"), ...rolesIn("clusterPermissions", "ClusterRole")];
  const accounts = uniqueBy(roles, ({ value }) => textAt(value, "metadata", "name")).map((role) =>
    made(role, role.place(), ["v1", "ServiceAccount", textAt(role.value, "metadata", "name") ?? ""], {}),
  );
  return manifestsOf([...deployments, ...roles, ...accounts, ...webhooks], { isDerived: true });
}
