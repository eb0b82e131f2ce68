// Which parts of a value a rule depends on.

import { childrenOf, type Expr, unescapeField } from "./syntax.ts";

/** A path into a value; null stands for any item or map value. */
export type ValuePath = readonly (string | null)[];

export interface Read {
  readonly path: ValuePath;
  /** All of the value counts, as in a comparison; otherwise only that it is there, its type, and its size or keys. */
  readonly isWhole: boolean;
}

/** Where an expression's value comes from, following loop variables and filters. */
export function sourceOf(expr: Expr, variables: ReadonlyMap<string, ValuePath>): ValuePath | undefined {
  if (expr.op === "id") return variables.get(expr.name);
  const [target, key] = childrenOf(expr);
  const parent = target && sourceOf(target, variables);
  if (!parent) return undefined;
  if (expr.op === "select" || expr.op === "has") return [...parent, unescapeField(expr.field)];
  if (expr.op === "loop") return expr.name === "filter" ? parent : undefined;
  if (expr.op !== "call" || !["[]", "[?]", ".?"].includes(expr.name)) return undefined;
  return [...parent, key?.op === "literal" && typeof key.value === "string" ? key.value : null];
}

function readsWithin(expr: Expr, variables: ReadonlyMap<string, ValuePath>, isWhole: boolean): Read[] {
  const children = childrenOf(expr);
  if (expr.op === "loop") {
    const [range, ...body] = children as [Expr, ...Expr[]];
    const isOfOptional = expr.name.startsWith("opt");
    const source = isOfOptional ? undefined : sourceOf(range, variables);
    const inner = new Map([...variables].filter(([name]) => !expr.variables.includes(name)));
    if (source) inner.set(expr.variables.at(-1) as string, [...source, null]);
    const handsItemsOn = expr.name === "sortBy" || (expr.name === "filter" && isWhole);
    return [
      ...readsWithin(range, variables, !source || handsItemsOn),
      ...body.flatMap((part) => readsWithin(part, inner, true)),
    ];
  }
  const path = sourceOf(expr, variables);
  const looksAtOutside = path !== undefined || (expr.op === "call" && expr.name === "size");
  return [
    ...(path ? [{ path, isWhole: isWhole && expr.op !== "has" }] : []),
    ...children.flatMap((child, index) =>
      readsWithin(child, variables, index > 0 || !looksAtOutside || !sourceOf(child, variables)),
    ),
  ];
}

/** Of `self` and `oldSelf` alike. */
export function readsIn(expr: Expr): Read[] {
  return readsWithin(
    expr,
    new Map([
      ["self", []],
      ["oldSelf", []],
    ]),
    true,
  );
}
