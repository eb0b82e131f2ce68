// Writes src/kubernetes/shapes.json from the OpenAPI description of a real API server, which it starts on loopback.
// Usage: PATH=.tools/current/bin:$PATH node scripts/shapes.mjs
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { start } from "../test/oracle/apiserver.mjs";

const SCALARS = { IntOrString: "intOrString", Quantity: "quantity", Time: "string", MicroTime: "string" };
const OPEN = /RawExtension|FieldsV1|Status$|CustomResourceDefinitionSpec/;

/** Only the third version of the description has enums and defaults. */
async function schemasOf(server) {
  const read = async (path) => {
    const { body } = await server.request("GET", path, undefined, { accept: "application/json" });
    return typeof body === "string" ? JSON.parse(body) : body;
  };
  const { paths } = await read("/openapi/v3");
  const groups = await Promise.all(Object.keys(paths).map((path) => read(`/openapi/v3/${path}`)));
  return Object.assign({}, ...groups.map(({ components }) => components?.schemas));
}

/** What the description says of each field beyond its type: `FieldTraits` in src/kubernetes/shapes.ts. */
function demandsOf({ required = [], properties = {} } = {}) {
  const demands = Object.entries(properties).flatMap(([field, schema]) => {
    const choices = schema.enum ?? schema.items?.enum;
    const isImplied = typeof schema.default === "object" && schema.allOf !== undefined;
    const traits = {
      ...(required.includes(field) && !isImplied && !schema.default && { required: true }),
      ...(isImplied && { implied: true }),
      ...(schema.format === "int64" && { wide: true }),
      ...(choices && { choices: choices.filter(Boolean) }),
    };
    return Object.keys(traits).length > 0 && field !== "status" ? [[field, traits]] : [];
  });
  return Object.fromEntries(demands);
}

/** Kinds by `apiVersion/kind`, and for each type its fields. A list that merges is `[key]Type`, a map `{}Type`. */
export async function shapesOf(server) {
  const { definitions } = (await server.request("GET", "/openapi/v2")).body;
  const [kinds, types, names] = [{}, {}, new Map()];
  const nameOf = (id) => {
    if (names.has(id)) return names.get(id);
    const [short, long] = [-1, -3].map((start) => id.split(".").slice(start).join("."));
    const name = Object.hasOwn(types, short) ? long : short;
    names.set(id, name);
    types[name] = {};
    for (const [field, schema] of Object.entries(definitions[id].properties ?? {})) types[name][field] = typeOf(schema);
    return name;
  };
  const typeOf = (schema) => {
    const id = schema.$ref?.split("/").at(-1);
    if (id) return SCALARS[id.split(".").at(-1)] ?? (OPEN.test(id) ? "any" : nameOf(id));
    if (schema.additionalProperties) return `{}${typeOf(schema.additionalProperties)}`;
    if (schema.type !== "array") return schema.format === "byte" ? "bytes" : schema.type;
    const merges = schema["x-kubernetes-patch-strategy"]?.includes("merge");
    return `[${merges ? (schema["x-kubernetes-patch-merge-key"] ?? ".") : ""}]${typeOf(schema.items)}`;
  };
  // The core group first, so that its types get the short names.
  const ids = Object.keys(definitions).sort((a, b) => Number(b.includes(".core.")) - Number(a.includes(".core.")));
  for (const id of ids.filter((other) => definitions[other].properties?.metadata?.$ref?.endsWith("ObjectMeta"))) {
    for (const { group, version, kind } of definitions[id]["x-kubernetes-group-version-kind"] ?? [])
      if (!/Review$|^Event$/.test(kind)) kinds[[group, version, kind].filter(Boolean).join("/")] = nameOf(id);
  }
  const schemas = await schemasOf(server);
  const demands = [...names].map(([id, name]) => [name, demandsOf(schemas[id])]);
  return { kinds, types, demands: Object.fromEntries(demands.filter(([, fields]) => Object.keys(fields).length > 0)) };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const server = await start();
  const { kinds, types, demands } = await shapesOf(server).finally(server.stop);
  const lines = (table) =>
    Object.entries(table)
      .map(([name, fields]) => `${JSON.stringify(name)}:${JSON.stringify(fields)}`)
      .join(",\n");
  writeFileSync(
    "src/kubernetes/shapes.json",
    `{"kinds":${JSON.stringify(kinds)},"types":{\n${lines(types)}\n},"demands":{\n${lines(demands)}\n}}\n`,
  );
}
