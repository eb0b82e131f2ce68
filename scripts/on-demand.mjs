// Has the bundle load some libraries only when it first uses them.
import { readdirSync, readFileSync } from "node:fs";

/** Libraries that are slow to load and that many runs don't need. */
const SLOW_LIBRARIES = [
  "re2js",
  "undici",
  "@marcbachmann/cel-js",
  "yaml",
  "ajv",
  "ajv/dist/2019.js",
  "ajv/dist/2020.js",
  "tar/parse",
  "web-tree-sitter",
  "node:crypto",
  "node:zlib",
];

/** The same, for those that the source imports whole. */
const SLOW_MODULES = ["ajv-draft-04", "ignore", "ipaddr.js", "picomatch"];

/** The values that the source imports from a library. */
function importedFrom(library) {
  const sources = readdirSync("src", { recursive: true }).filter((path) => path.endsWith(".ts"));
  const names = sources
    .flatMap((path) => [...readFileSync(`src/${path}`, "utf8").matchAll(/^import \{([^}]*)\} from "(.*)";/gm)])
    .filter(([, , from]) => from === library)
    .flatMap(([, list]) => list.split(",").map((specifier) => specifier.trim().split(" ")[0]));
  return [...new Set(names)].filter((name) => name !== "" && name !== "type").sort();
}

const ON_DEMAND = [...SLOW_LIBRARIES, ...SLOW_MODULES];
const isBuiltIn = (name) => name.startsWith("node:");
const fileOf = (name) =>
  isBuiltIn(name) ? name : `./libraries/${name.replace(/^@\w+\/|\/dist|\/parse|\.js$/g, "").replace("/", "-")}.js`;

function standInFor(name) {
  const load = `let loaded; const load = () => (loaded ??= require("${fileOf(name)}"));`;
  const getters = importedFrom(name).map((used) => `get ${used}() { return load().${used}; }`);
  const whole = "new Proxy(() => {}, { get: (_, key) => load()[key], apply: (_, __, args) => load()(...args) })";
  return `${load} module.exports = ${SLOW_MODULES.includes(name) ? whole : `{ ${getters} }`};`;
}

/** Replaces each with a stand-in, so that it is loaded when it is first used. */
export const onDemand = {
  name: "on-demand",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /./, namespace: "on-demand" }, ({ path }) => ({ path, external: true }));
    onResolve({ filter: /^[^.]/ }, ({ path, importer }) =>
      ON_DEMAND.includes(path) && !importer.includes("node_modules") ? { path, namespace: "on-demand" } : undefined,
    );
    onLoad({ filter: /./, namespace: "on-demand" }, ({ path }) => ({ contents: standInFor(path) }));
  },
};

/** For each library that gets a file of its own: where that lies, and the source to bundle into it. */
export const LIBRARY_FILES = ON_DEMAND.filter((name) => !isBuiltIn(name)).map((name) => ({
  file: fileOf(name),
  contents: SLOW_MODULES.includes(name)
    ? `module.exports = require("${name}");`
    : `export { ${importedFrom(name)} } from "${name}";`,
}));
