// esbuild only splits ES modules into parts, and CommonJS starts sooner. Its own conversion reads each imported name
// through a getter, which costs more than the split gains, so the parts' imports and exports are rewritten here.
import { Script } from "node:vm";

const imported = (names) => names.replaceAll(" as ", ":");
const exported = (names) => names.split(",").map((name) => name.split(" as ").reverse().join(":"));

/** A minified part as CommonJS. Parts never import each other in a circle, and export nothing that is assigned later. */
export function asCommonJs(part) {
  const code = `"use strict";${part}`
    .replace(
      /\bimport\{([\w$, ]*)\}from("[\w:./-]+");/g,
      (_, names, path) => `const{${imported(names)}}=require(${path});`,
    )
    .replace(/\bimport(?:\*as)? ([\w$]+) from("[\w:./-]+");/g, "const $1=require($2);")
    .replace(/\bimport("[\w:./-]+");/g, "require($1);")
    .replace(/\bimport\(("\.\/[\w.-]+")\)/g, "Promise.resolve(require($1))")
    .replace(/export\{([\w$, ]*)\};\n$/, (_, names) => `module.exports={${exported(names)}};\n`);
  // It throws at any import or export that is left.
  new Script(code);
  return code;
}
