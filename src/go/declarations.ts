// Finds where one file declares a flag, a feature gate or a metric. Names and defaults are still expressions here.

import type { Node } from "web-tree-sitter";
import { once, perRun, remember } from "../data/cache.ts";
import { nameOf } from "../tree/paths.ts";
import type { GoExpr } from "./expressions.ts";
import { FUNCTIONS, partsOf, scopes, UNKNOWN } from "./expressions.ts";
import type { SyntaxReader } from "./module.ts";
import { syntaxReader, unquoted } from "./module.ts";

export type DeclarationKind = "flag" | "gate" | "metric";

/** The top-level function that something stands in. */
export interface Enclosing {
  readonly name: string;
  readonly isMethod: boolean;
}

export interface Written {
  readonly kind: DeclarationKind;
  readonly name: GoExpr;
  /** The name as the source spells it. */
  readonly spelling: string;
  readonly default: GoExpr;
  readonly isDuration?: boolean;
  readonly line: number;
  readonly within: Enclosing | undefined;
}

export interface CallSite {
  /** What stands before the dot. */
  readonly receiver: string | undefined;
  readonly args: readonly GoExpr[];
  readonly spelling: string;
  readonly line: number;
  readonly within: Enclosing | undefined;
}

type WrittenCall = Omit<Written, "line" | "within">;

const FLAG_TYPE =
  /^(Bool|Bytes(?:Base64|Hex)|Count|Duration|Float(?:32|64)|U?[iI]nt(?:8|16|32|64)?|IP(?:Mask|Net)?|String(?:To(?:String|Int|Int64))?|Text|Time|Func|BoolFunc)?(?:Slice|Array)?(Var)?(PF?)?$/;
const METRIC_OPTIONS = /^\w+\.(Counter|Gauge|Histogram|Summary|Untyped|TimingHistogram|)Opts$/;
const GATE_TABLE = /^map\[(\w+\.)?Feature\](\w+\.)?(FeatureSpec|VersionedSpecs)$/;
const GATE_SPEC = /^(\w+\.)?(FeatureSpec|VersionedSpecs)$/;
const literal = (value: string | boolean): GoExpr => ({ is: "literal", value });

export function enclosingOf(node: Node): Enclosing | undefined {
  let owner = node.parent;
  while (owner && !FUNCTIONS.includes(owner.type)) owner = owner.parent;
  return owner
    ? { name: owner.childForFieldName("name")?.text ?? "", isMethod: owner.type === "method_declaration" }
    : undefined;
}

function keyedIn(body: Node | null | undefined): (readonly [key: Node, value: Node])[] {
  return partsOf(body).flatMap((element) => {
    const [key, value] = element.type === "keyed_element" ? partsOf(element).map((part) => partsOf(part)[0]) : [];
    return key && value ? [[key, value] as const] : [];
  });
}

const bodyOf = (value: Node | undefined): Node | undefined => value?.childForFieldName("body") ?? value;
const fieldIn = (value: Node | undefined, name: string): Node | undefined =>
  keyedIn(bodyOf(value)).find(([key]) => key.text === name)?.[1];

function finders(root: Node) {
  const { bindingOf, expressionOf } = scopes();
  const imports = root.descendantsOfType("import_spec").map((spec) => {
    const path = unquoted(spec.childForFieldName("path")?.text ?? "");
    return { path, name: spec.childForFieldName("name")?.text ?? nameOf(path) };
  });
  const isImportOf = (name: string | undefined, path: RegExp): boolean =>
    imports.some((one) => one.name === name && path.test(one.path));
  const flagSetFields = once(() => [...root.text.matchAll(/(\w+)\s+\*?\w+\.FlagSet\b/g)].map(([, name]) => name));

  function isFlagSet(node: Node | null | undefined, depth = 0): boolean {
    if (!node || depth > 8) return false;
    const last = (named: Node | null): string => (named?.childForFieldName("field") ?? named)?.text ?? "";
    if (node.type === "call_expression") return /(FlagSet|Flags)$/.test(last(node.childForFieldName("function")));
    if (node.type === "selector_expression")
      return /^CommandLine$|flag/i.test(last(node)) || flagSetFields().includes(last(node));
    if (node.type !== "identifier") return /^&?(\w+\.)?FlagSet\{/.test(node.text);
    const binding = bindingOf(node);
    if (!binding)
      return isImportOf(node.text, /^flag$|\/pflag$/) || (!isImportOf(node.text, /./) && /flag|^fs$/i.test(node.text));
    if (binding.type) return binding.type.endsWith("FlagSet");
    return binding.value ? isFlagSet(binding.value, depth + 1) : /flag|^fs$/i.test(node.text);
  }

  const named = (kind: DeclarationKind, name: Node, value: GoExpr): WrittenCall => ({
    kind,
    name: expressionOf(name),
    spelling: name.text,
    default: value,
  });

  function flagIn(method: string, receiver: Node | null, args: readonly Node[]): WrittenCall[] {
    const [isMatch, type, intoVariable, hasShorthand] = FLAG_TYPE.exec(method) ?? [];
    const nameAt = Number(Boolean(intoVariable));
    const hasDefault = type !== undefined && !/Count|Func/.test(type);
    const least = nameAt + Number(Boolean(hasShorthand)) + Number(hasDefault) + 2;
    const name = args[nameAt];
    if (!isMatch || !name || args.length < least || !isFlagSet(receiver)) return [];
    return [
      { ...named("flag", name, hasDefault ? expressionOf(args[least - 2]) : UNKNOWN), isDuration: type === "Duration" },
    ];
  }

  function inCall(call: Node): WrittenCall[] {
    const callee = call.childForFieldName("function");
    const method = callee?.type === "selector_expression" ? callee.childForFieldName("field")?.text : undefined;
    if (!callee || !method || !(FLAG_TYPE.test(method) || /^((Must)?Register|NewDesc)$/.test(method))) return [];
    const [receiver, args] = [callee.childForFieldName("operand"), partsOf(call.childForFieldName("arguments"))];
    const [first, second] = args;
    const stage = method.endsWith("Register") ? /^\w+\.Stage(\w+)$/.exec(second?.text ?? "")?.[1] : undefined;
    if (first && stage) return [named("gate", first, literal(stage === "Beta" || stage === "Stable"))];
    if (first && method === "NewDesc" && isImportOf(receiver?.text, /prometheus|metrics/))
      return [named("metric", first, UNKNOWN)];
    return flagIn(method, receiver, args);
  }

  /** Of versioned specs, the last is the one in force. */
  function gateOf(key: Node, specs: Node): WrittenCall {
    const isWrittenOut = specs.type === "literal_value" || specs.type === "composite_literal";
    const versions = partsOf(bodyOf(specs)).filter(({ type }) => type === "literal_element");
    const value = fieldIn(versions.length > 0 ? partsOf(versions.at(-1))[0] : specs, "Default");
    return named("gate", key, value ? expressionOf(value) : isWrittenOut ? literal(false) : UNKNOWN);
  }

  function metricOf(options: Node): WrittenCall {
    const [namespace, subsystem, name] = ["Namespace", "Subsystem", "Name"].map((key) => fieldIn(options, key));
    const args = [
      ...[namespace, subsystem].map((part) => (part ? expressionOf(part) : literal(""))),
      expressionOf(name),
    ];
    return {
      kind: "metric",
      name: { is: "call", callee: { is: "name", name: "BuildFQName" }, args },
      spelling: name?.text ?? "",
      default: UNKNOWN,
    };
  }

  function inLiteral(value: Node): (readonly [Node, WrittenCall])[] {
    const type = value.childForFieldName("type")?.text ?? "";
    const body = value.childForFieldName("body");
    if (GATE_TABLE.test(type)) return keyedIn(body).map(([key, specs]) => [key, gateOf(key, specs)]);
    const statement = GATE_SPEC.test(type) ? value.parent?.parent : undefined;
    const key = partsOf(statement?.childForFieldName("left"))[0]?.childForFieldName("index");
    if (key) return [[key, gateOf(key, value)]];
    const options = type.replace(/^(\[\]|map\[\w+\])\*?/, "");
    if (!METRIC_OPTIONS.test(options) || !isImportOf(options.split(".")[0], /prometheus|metrics/)) return [];
    const each =
      options === type
        ? [value]
        : partsOf(body).flatMap((element) => element.descendantsOfType("literal_value")[0] ?? []);
    return each.map((one) => [fieldIn(one, "Name") ?? one, metricOf(one)]);
  }
  return { inCall, inLiteral };
}

export const readDeclarations = syntaxReader((root): Written[] => {
  const { inCall, inLiteral } = finders(root);
  return root
    .descendantsOfType(["call_expression", "composite_literal"])
    .flatMap((node) =>
      node.type === "call_expression" ? inCall(node).map((found) => [node, found] as const) : inLiteral(node),
    )
    .map(([node, found]) => ({ ...found, line: node.startPosition.row + 1, within: enclosingOf(node) }));
});

const callReaders = perRun(() => new Map<string, SyntaxReader<CallSite[]>>());

/** The calls of the functions or methods that have a name. */
export function callsOf(name: string): SyntaxReader<CallSite[]> {
  const read = (root: Node): CallSite[] => {
    const { expressionOf } = scopes();
    return root.descendantsOfType("call_expression").flatMap((call) => {
      const callee = call.childForFieldName("function");
      if ((callee?.childForFieldName("field") ?? callee)?.text !== name) return [];
      const args = partsOf(call.childForFieldName("arguments")).map(expressionOf);
      const receiver = callee?.childForFieldName("operand")?.text;
      return [{ receiver, args, spelling: call.text, line: call.startPosition.row + 1, within: enclosingOf(call) }];
    });
  };
  return remember(callReaders(), name, () => syntaxReader(read));
}

export const readHasError = syntaxReader((root) => root.hasError);
