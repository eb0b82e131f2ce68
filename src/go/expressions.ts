// Go expressions as plain data, as far as constants need them. Local names are replaced by what they stand for.

import type { Node } from "web-tree-sitter";
import { remember } from "../data/cache.ts";
import { groupBy } from "../data/collections.ts";
import { unquoted } from "./module.ts";

export interface Name {
  readonly is: "name";
  readonly name: string;
  readonly qualifier?: string | undefined;
}

export type GoExpr =
  | Name
  | { readonly is: "literal"; readonly value: string | number | boolean }
  | { readonly is: "parameter"; readonly index: number }
  | { readonly is: "operation"; readonly operator: string; readonly left: GoExpr; readonly right: GoExpr }
  | { readonly is: "call"; readonly callee: Name; readonly args: readonly GoExpr[] }
  | { readonly is: "list"; readonly items: readonly GoExpr[] }
  | { readonly is: "unknown" };

/** What a name means inside a function. */
export interface Binding {
  readonly type: string | undefined;
  /** Undefined if it is given none, or more than one. */
  readonly value: Node | undefined;
  /** Its place among the parameters of the top-level function. */
  readonly parameter?: number | undefined;
}

export const UNKNOWN: GoExpr = { is: "unknown" };
const MOST_PARTS = 200;

export const partsOf = (node: Node | null | undefined): Node[] =>
  node?.namedChildren.filter(({ type }) => type !== "comment") ?? [];

function parameterNamed(name: string, owner: Node): Binding | undefined {
  const declared = partsOf(owner.childForFieldName("parameters")).flatMap((group) =>
    group.childrenForFieldName("name").map(({ text }) => ({ text, type: group.childForFieldName("type")?.text })),
  );
  const index = declared.findIndex(({ text }) => text === name);
  const receiver = partsOf(owner.childForFieldName("receiver"))[0];
  if (receiver?.childForFieldName("name")?.text === name)
    return { type: receiver.childForFieldName("type")?.text, value: undefined };
  return index < 0
    ? undefined
    : { type: declared[index]?.type, value: undefined, parameter: owner.type === "func_literal" ? undefined : index };
}

const DEFINING = ["short_var_declaration", "var_spec", "const_spec", "range_clause"];

/** The names that a statement defines or assigns, each with its value where that is plain. */
export function assignedIn(statement: Node): (readonly [name: string, value: Node | undefined])[] {
  const isSpec = statement.type.endsWith("_spec");
  const names = isSpec
    ? statement.childrenForFieldName("name").filter(({ isNamed }) => isNamed)
    : partsOf(statement.childForFieldName("left"));
  const values =
    statement.type === "range_clause" ? [] : partsOf(statement.childForFieldName(isSpec ? "value" : "right"));
  return names.map(({ text }, index) => [text, values.length === names.length ? values[index] : undefined]);
}

export interface Scopes {
  /** Undefined for a name of the package, or of an import. */
  bindingOf(identifier: Node): Binding | undefined;
  expressionOf(node: Node | null | undefined): GoExpr;
}

export const FUNCTIONS = ["function_declaration", "method_declaration"];

/** For the nodes of one syntax tree. */
export function scopes(): Scopes {
  const assignments = new Map<
    number,
    Map<string, { readonly name: string; readonly statement: Node; readonly value: Node | undefined }[]>
  >();
  const assignmentsIn = (owner: Node, name: string) =>
    remember(assignments, owner.id, () =>
      groupBy(
        owner
          .descendantsOfType([...DEFINING, "assignment_statement"])
          .flatMap((statement) => assignedIn(statement).map(([name, value]) => ({ name, statement, value }))),
        (one) => one.name,
      ),
    ).get(name) ?? [];

  function bindingOf(identifier: Node): Binding | undefined {
    const { text, startIndex } = identifier;
    for (let owner = identifier.parent; owner; owner = owner.parent) {
      if (owner.type !== "func_literal" && !FUNCTIONS.includes(owner.type)) continue;
      const all = assignmentsIn(owner, text);
      const definition = all.findLast(
        ({ statement }) => DEFINING.includes(statement.type) && statement.endIndex <= startIndex,
      );
      if (definition)
        return {
          type: definition.statement.childForFieldName("type")?.text,
          value: all.length === 1 ? definition.value : undefined,
        };
      const parameter = parameterNamed(text, owner);
      if (parameter) return all.length === 0 ? parameter : { ...parameter, parameter: undefined };
    }
    return undefined;
  }

  function expressionOf(root: Node | null | undefined): GoExpr {
    let parts = 0;
    const convert = (node: Node | null | undefined): GoExpr => {
      if (!node || ++parts > MOST_PARTS) return UNKNOWN;
      const part = (field: string): GoExpr => convert(node.childForFieldName(field));
      const operator = (): string => node.childForFieldName("operator")?.text ?? "";
      switch (node.type) {
        case "interpreted_string_literal":
        case "raw_string_literal":
          return { is: "literal", value: unquoted(node.text) };
        case "int_literal":
        case "float_literal":
          return { is: "literal", value: Number(node.text.replaceAll("_", "").replace(/^0(?=\d+$)/, "0o")) };
        case "true":
        case "false":
          return { is: "literal", value: node.type === "true" };
        case "nil":
          return { is: "list", items: [] };
        case "variadic_argument":
        case "parenthesized_expression":
        case "literal_element":
          return convert(partsOf(node)[0]);
        case "unary_expression":
          return operator() === "-"
            ? { is: "operation", operator: "-", left: { is: "literal", value: 0 }, right: part("operand") }
            : UNKNOWN;
        case "binary_expression":
          return { is: "operation", operator: operator(), left: part("left"), right: part("right") };
        case "composite_literal":
          return node.childForFieldName("type")?.type === "slice_type"
            ? { is: "list", items: partsOf(node.childForFieldName("body")).map(convert) }
            : UNKNOWN;
        case "identifier": {
          const binding = bindingOf(node);
          if (!binding) return { is: "name", name: node.text };
          return binding.parameter === undefined
            ? convert(binding.value)
            : { is: "parameter", index: binding.parameter };
        }
        case "selector_expression": {
          const operand = node.childForFieldName("operand");
          const isQualifier = operand?.type === "identifier" && !bindingOf(operand);
          return isQualifier
            ? { is: "name", qualifier: operand.text, name: node.childForFieldName("field")?.text ?? "" }
            : UNKNOWN;
        }
        case "call_expression": {
          const callee = part("function");
          return callee.is === "name"
            ? { is: "call", callee, args: partsOf(node.childForFieldName("arguments")).map(convert) }
            : UNKNOWN;
        }
        default:
          return UNKNOWN;
      }
    };
    return convert(root);
  }
  return { bindingOf, expressionOf };
}
