// Works out constant expressions across files and packages. What only the running program knows is a hole.

import type { Node } from "web-tree-sitter";
import type { GoExpr, Name } from "./expressions.ts";
import { partsOf, scopes } from "./expressions.ts";
import type { GoCode } from "./module.ts";
import { syntaxReader } from "./module.ts";
import { topValuesIn } from "./written.ts";

/** Stands in a text for any characters. */
export const HOLE = "\0";

export type Constant = string | number | boolean | readonly Constant[];

export const isKnown = (value: Constant): boolean =>
  typeof value === "object" ? value.every(isKnown) : !String(value).includes(HOLE);

const NANOSECONDS = new Map(
  Object.entries({ Nanosecond: 1, Microsecond: 1e3, Millisecond: 1e6, Second: 1e9, Minute: 6e10, Hour: 36e11 }),
);
const CONVERSIONS = /^(string|u?int(8|16|32|64)?|float(32|64)|Duration|Feature)$/;
/** These give their argument in another Go type. */
const WRAPPERS = /^(resource\.MustParse|ptr\.To|pointer\.\w+|intstr\.From\w+|strconv\.(Itoa|FormatBool))$/;
const LONGEST_TEXT = 2000;
const MOST_LOOKUPS = 100;

/** A file's constants and variables, and its functions that only return an expression. */
const readValues = syntaxReader((root) => {
  const { expressionOf } = scopes();
  const returnedBy = (declaration: Node): (readonly [string, GoExpr])[] => {
    const statements =
      declaration.type === "function_declaration" ? partsOf(partsOf(declaration.childForFieldName("body"))[0]) : [];
    const returned =
      statements.length === 1 && statements[0]?.type === "return_statement"
        ? partsOf(partsOf(statements[0])[0])[0]
        : undefined;
    return returned ? [[`${declaration.childForFieldName("name")?.text}()`, expressionOf(returned)]] : [];
  };
  const values = topValuesIn(root).map(([name, value]) => [name, expressionOf(value)] as const);
  return new Map([...values, ...partsOf(root).flatMap(returnedBy)]);
});

function operated(operator: string, left: Constant, right: Constant): Constant {
  if (typeof left === "string" && typeof right === "string") return operator === "+" ? left + right : HOLE;
  if (typeof left !== "number" || typeof right !== "number") return HOLE;
  const results: Record<string, number> = {
    "+": left + right,
    "-": left - right,
    "*": left * right,
    "<<": left * 2 ** right,
  };
  // Whether a division is of integers isn't known, so only an even one counts.
  return (operator === "/" && left % right === 0 ? left / right : results[operator]) ?? HOLE;
}

/** As Prometheus makes a metric's name from its namespace, subsystem and own name. */
export const qualifiedName = (parts: readonly Constant[]): string => parts.filter((part) => part !== "").join("_");

function called({ name, qualifier }: Name, args: readonly Constant[]): Constant | undefined {
  const [first = HOLE, ...rest] = args;
  if (CONVERSIONS.test(name) || WRAPPERS.test(`${qualifier}.${name}`)) return first;
  if (name === "BuildFQName") return qualifiedName(args);
  if (qualifier === "strings" && name === "Join" && typeof first === "object") return first.join(String(rest[0]));
  if (qualifier !== "fmt" || name !== "Sprintf") return undefined;
  return String(first).replace(/%[^a-zA-Z%]*[a-zA-Z%]/g, (verb) => {
    const value = verb === "%%" ? "%" : (rest.shift() ?? HOLE);
    return /^%[sdv%]$/.test(verb) ? String(value) : HOLE;
  });
}

/** `parameters` are the arguments of the function in which the expression stands. */
export function constantOf(code: GoCode, file: string, expr: GoExpr, parameters: readonly Constant[] = []): Constant {
  let lookups = 0;
  const declared = (from: string, { name, qualifier }: Name, args?: readonly Constant[]): Constant => {
    const mentioning =
      ++lookups > MOST_LOOKUPS
        ? []
        : code.scopeOf(from, qualifier).filter((other) => code.textOf(other).includes(name));
    for (const home of mentioning) {
      const value = code.read(home, readValues)?.get(args ? `${name}()` : name);
      if (value) return evaluated(home, value, args ?? []);
    }
    return HOLE;
  };
  const evaluated = (from: string, part: GoExpr, given: readonly Constant[]): Constant => {
    const inner = (child: GoExpr): Constant => {
      const value = evaluated(from, child, given);
      return String(value).length > LONGEST_TEXT ? HOLE : value;
    };
    switch (part.is) {
      case "literal":
        return Number.isNaN(part.value) ? HOLE : part.value;
      case "parameter":
        return given[part.index] ?? HOLE;
      case "list":
        return part.items.map(inner);
      case "operation":
        return operated(part.operator, inner(part.left), inner(part.right));
      case "name":
        return (part.qualifier === "time" ? NANOSECONDS.get(part.name) : undefined) ?? declared(from, part);
      case "call": {
        const args = part.args.map(inner);
        return called(part.callee, args) ?? declared(from, part.callee, args);
      }
      case "unknown":
        return HOLE;
    }
  };
  return evaluated(file, expr, parameters);
}
