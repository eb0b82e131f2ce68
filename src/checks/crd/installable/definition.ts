import { unique } from "../../../data/collections.ts";
import { get, isObject, listAt, objectAt, textAt, textsAt } from "../../../data/json.ts";
import type { Crd, CrdVersion } from "../../../kubernetes/crd.ts";
import { DNS_SUBDOMAIN, matches } from "../../../schema/pattern/regex.ts";
import { type Schema, schemaOf } from "../../../schema/schema.ts";
import type { KeywordObjection } from "./objection.ts";

const LABEL = /^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/;
const COLUMN_TYPES = ["integer", "number", "string", "boolean", "date"];
const COLUMN_FORMATS = ["int32", "int64", "float", "double", "byte", "date", "date-time", "password"];
const MOST_SELECTABLE_FIELDS = 8;

/** A placeholder that a release script fills in. */
const isPlaceholder = (text: string): boolean => /\{\{|\$[{(]/.test(text);

function* nameObjections({ name, group, kind, scope, spec }: Crd): Iterable<KeywordObjection> {
  if (isPlaceholder(name + group)) return;
  const names = objectAt(spec, "names");
  if (!group.includes(".") || group.length > 253 || !matches(DNS_SUBDOMAIN, group))
    yield ["its group isn't a domain name with a dot", "spec", "group"];
  for (const key of ["plural", "kind"]) if (!textAt(names, key)) yield [`it has no names.${key}`, "spec", "names"];
  if (names.plural && name !== `${names.plural}.${group}`)
    yield [`its name must be ${names.plural}.${group}`, "metadata", "name"];
  for (const key of ["plural", "singular", "kind", "listKind", "shortNames", "categories"]) {
    const invalid = [textAt(names, key) ?? [], textsAt(names, key)]
      .flat()
      .find((text) => text && !LABEL.test(/kind/i.test(key) ? text.toLowerCase() : text));
    if (invalid) yield [`${invalid} isn't valid in names.${key}`, "spec", "names", key];
  }
  if (kind && names.listKind === kind) yield ["its kind and listKind are the same", "spec", "names", "listKind"];
  if (scope !== "Namespaced" && scope !== "Cluster") yield ["its scope must be Namespaced or Cluster", "spec", "scope"];
}

function* conversionObjections({ spec, hasWebhook, isLegacy, keepsUnknown }: Crd): Iterable<KeywordObjection> {
  const conversion = objectAt(spec, "conversion");
  const objectTo = (reason: string): KeywordObjection => [reason, "spec", "conversion"];
  const client = isLegacy ? conversion.webhookClientConfig : get(conversion, "webhook", "clientConfig");
  const reviewVersions = textsAt(isLegacy ? conversion : conversion.webhook, "conversionReviewVersions");
  if (!hasWebhook) {
    if (conversion.strategy && conversion.strategy !== "None")
      yield objectTo(`${conversion.strategy} isn't a conversion strategy`);
    else if (client) yield objectTo("it has a conversion webhook, but its strategy isn't Webhook");
    return;
  }
  if (keepsUnknown) yield objectTo("a conversion webhook needs preserveUnknownFields: false");
  const url = textAt(client, "url");
  if (!url && !get(client, "service"))
    yield objectTo("its conversion strategy is Webhook, but it has no webhook service or URL");
  else if (url && !isPlaceholder(url) && (get(client, "service") || !url.startsWith("https://")))
    yield objectTo("its webhook needs either a service or an https URL");
  else if (!isLegacy && !reviewVersions.some((version) => version === "v1" || version === "v1beta1")) {
    yield objectTo("its webhook's conversionReviewVersions must include v1 or v1beta1");
  }
}

function* versionObjections(
  crd: Crd,
  { name, raw, at, declared, subresources, subresourcesAt }: CrdVersion,
): Iterable<KeywordObjection> {
  if (!LABEL.test(name)) yield [`${JSON.stringify(name)} isn't a valid version name`, ...at];
  if (!declared) yield [`version ${name} has no schema`, ...at];
  for (const flag of ["served", "storage"])
    if (typeof (raw[flag] ?? false) !== "boolean")
      yield [`${flag} of version ${name} isn't true or false`, ...at, flag];
  const warning = textAt(raw, "deprecationWarning");
  if (warning !== undefined && raw.deprecated !== true)
    yield [`version ${name} has a deprecationWarning but isn't deprecated`, ...at, "deprecationWarning"];
  if (warning && Buffer.byteLength(warning) > 256)
    yield [`the deprecationWarning of ${name} is longer than 256 bytes`, ...at, "deprecationWarning"];
  for (const [key, under] of isObject(subresources.scale)
    ? Object.entries({ specReplicasPath: ".spec.", statusReplicasPath: ".status." })
    : []) {
    if (!textAt(subresources.scale, key)?.startsWith(under))
      yield [`the scale subresource of ${name} needs a ${key} under ${under.slice(0, -1)}`, ...subresourcesAt, "scale"];
  }
  for (const [index, column] of listAt(raw, "additionalPrinterColumns").entries()) {
    const [type = "", format, path] = ["type", "format", crd.isLegacy ? "JSONPath" : "jsonPath"].map((key) =>
      textAt(column, key),
    );
    if (
      textAt(column, "name") &&
      COLUMN_TYPES.includes(type) &&
      (!format || COLUMN_FORMATS.includes(format)) &&
      path?.startsWith(".")
    )
      continue;
    yield [
      `printer column ${textAt(column, "name") ?? index} of ${name} needs a name, a known type and format, and a path that starts with a dot`,
      ...at,
      "additionalPrinterColumns",
      index,
    ];
  }
  const selectable = listAt(raw, "selectableFields").map((field) => textAt(field, "jsonPath") ?? "");
  if (selectable.length > MOST_SELECTABLE_FIELDS || unique(selectable).length < selectable.length) {
    yield [
      `version ${name} has repeated selectable fields, or more than ${MOST_SELECTABLE_FIELDS}`,
      ...at,
      "selectableFields",
    ];
  }
  for (const [index, path] of selectable.entries()) {
    const field = path
      .split(".")
      .slice(1)
      .reduce<Schema | undefined>(
        (schema, key) => schema?.properties.get(key) ?? schema?.additional,
        schemaOf(declared),
      );
    if (
      path.startsWith(".") &&
      !path.startsWith(".metadata.") &&
      ["string", "boolean", "integer"].includes(field?.type ?? "")
    )
      continue;
    yield [
      `selectable field ${path} of ${name} isn't a string, boolean or integer field outside metadata`,
      ...at,
      "selectableFields",
      index,
    ];
  }
}

export function* definitionObjections(crd: Crd): Iterable<KeywordObjection> {
  yield* nameObjections(crd);
  const names = crd.versions.map(({ name }) => name);
  const stored = crd.versions.filter(({ storage }) => storage);
  if (unique(names).length < names.length) yield ["it lists a version twice", "spec", "versions"];
  if (stored.length !== 1)
    yield [
      `it has ${stored.length} storage versions and needs exactly one`,
      ...((stored[1] ?? crd.versions[0])?.at ?? ["spec"]),
      "storage",
    ];
  if (crd.isLegacy && crd.spec.version && crd.spec.version !== names[0])
    yield ["its version isn't the first of its versions", "spec", "version"];
  if (crd.keepsUnknown && !crd.isLegacy)
    yield ["apiextensions.k8s.io/v1 doesn't allow preserveUnknownFields: true", "spec", "preserveUnknownFields"];
  for (const version of crd.versions) yield* versionObjections(crd, version);
  yield* conversionObjections(crd);
}

export function lacksApproval({ group, isLegacy, document }: Crd): boolean {
  const approval = textAt(document.value, "metadata", "annotations", "api-approved.kubernetes.io") ?? "";
  return (
    !isLegacy && /(^|\.)(k8s|kubernetes)\.io$/.test(group) && !/^unapproved|^[a-z][a-z\d+.-]*:\/\/[^/]/i.test(approval)
  );
}
