// What the finders of declarations share. Names and defaults are still expressions here.
import type { Node } from "web-tree-sitter";
import { perObject } from "../data/cache.ts";
import type { GoExpr, Scopes } from "./expressions.ts";
import { assignedIn, partsOf, scopes, UNKNOWN } from "./expressions.ts";
import { lastElementOf, unquoted } from "./module.ts";

export type DeclarationKind =
  | "flag"
  | "gate"
  | "metric"
  /** One value in a table of supported ones. */
  | "choice"
  | "default"
  | "lock"
  /** The place that takes a finalizer off an object, without which that can't be deleted. */
  | "finalizer"
  | "added finalizer";

/** The top-level function that something stands in. */
export interface Enclosing {
  readonly name: string;
  readonly isMethod: boolean;
}

export interface DeclarationTraits {
  readonly kind: DeclarationKind;
  /** For a choice: the table or the flag that it belongs to. */
  readonly table?: string;
  /** A gate that can't be set to anything but its default. */
  readonly isLocked?: boolean;
  /** A flag's one-letter form. */
  readonly isShorthand?: boolean;
}

export interface Spotted extends DeclarationTraits {
  /** Its line is the declaration's. */
  readonly at: Node;
  /** For a choice it may be a list of them. */
  readonly name: GoExpr;
  /** The name as the source spells it. */
  readonly spelling: string;
  readonly default: GoExpr;
  readonly isDuration?: boolean;
}

export interface GoFile extends Scopes {
  readonly root: Node;
  /** Whether a qualifier stands for an import whose path matches. */
  isImportOf(name: string | undefined, path: RegExp): boolean;
  imports(path: RegExp): boolean;
}

export type DeclarationFinder = (file: GoFile) => Spotted[];

export const literalOf = (value: string | boolean): GoExpr => ({ is: "literal", value });

export function goFileOf(root: Node): GoFile {
  const imports = root.descendantsOfType("import_spec").map((spec) => {
    const path = unquoted(spec.childForFieldName("path")?.text ?? "");
    return { path, name: spec.childForFieldName("name")?.text ?? lastElementOf(path) };
  });
  return {
    ...scopes(),
    root,
    isImportOf: (name, path) => imports.some((one) => one.name === name && path.test(one.path)),
    imports: (path) => imports.some((one) => path.test(one.path)),
  };
}

export function spotted(
  { expressionOf }: GoFile,
  kind: DeclarationKind,
  name: Node,
  value: GoExpr = UNKNOWN,
  at = name,
): Spotted {
  return { kind, at, name: expressionOf(name), spelling: name.text, default: value };
}

export interface GoCall {
  readonly node: Node;
  readonly name: string;
  /** What stands before the dot. */
  readonly receiver: Node | undefined;
  readonly args: readonly Node[];
}

export function callAt(node: Node): GoCall {
  const callee = node.childForFieldName("function");
  return {
    node,
    name: (callee?.childForFieldName("field") ?? callee)?.text ?? "",
    receiver: callee?.childForFieldName("operand") ?? undefined,
    args: partsOf(node.childForFieldName("arguments")),
  };
}

const calleesIn = perObject((root: Node) =>
  root.descendantsOfType("call_expression").map((node) => {
    const callee = node.childForFieldName("function");
    return { node, name: (callee?.childForFieldName("field") ?? callee)?.text ?? "" };
  }),
);

export const callsNamed = ({ root }: GoFile, name: RegExp): GoCall[] =>
  calleesIn(root)
    .filter((call) => name.test(call.name))
    .map(({ node }) => callAt(node));

export const literalsIn: (root: Node) => { node: Node; type: string }[] = perObject((root: Node) =>
  root
    .descendantsOfType("composite_literal")
    .map((node) => ({ node, type: node.childForFieldName("type")?.text ?? "" })),
);

/** The braces of a composite literal, past any `&`. */
export function bodyOf(value: Node | undefined): Node | undefined {
  if (value?.type === "unary_expression") return bodyOf(value.childForFieldName("operand") ?? undefined);
  return value?.type === "literal_value" ? value : (value?.childForFieldName("body") ?? undefined);
}

export function keyedIn(value: Node | undefined): (readonly [key: Node, value: Node])[] {
  return partsOf(bodyOf(value)).flatMap((element) => {
    const [key, item] = element.type === "keyed_element" ? partsOf(element).map((part) => partsOf(part)[0]) : [];
    return key && item ? [[key, item] as const] : [];
  });
}

export const valueOfField = (value: Node | undefined, name: string): Node | undefined =>
  keyedIn(value).find(([key]) => key.text === name)?.[1];

/** A file's own constants and variables, each with its value. */
export function topValuesIn(root: Node): (readonly [name: string, value: Node | undefined])[] {
  return partsOf(root)
    .filter(({ type }) => type === "const_declaration" || type === "var_declaration")
    .flatMap(partsOf)
    .flatMap((part) => (part.type === "var_spec_list" ? partsOf(part) : [part]))
    .filter(({ type }) => type === "const_spec" || type === "var_spec")
    .flatMap(assignedIn);
}
