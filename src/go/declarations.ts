// All that one file declares, and the calls through which a helper gets its names.
import type { Node } from "web-tree-sitter";
import { perRun, remember } from "../data/cache.ts";
import type { GoExpr } from "./expressions.ts";
import { FUNCTIONS } from "./expressions.ts";
import { FLAG_FINDERS } from "./flags.ts";
import { GATE_FINDERS } from "./gates.ts";
import { LASTING_NAME_FINDERS } from "./lasting-names.ts";
import { METRIC_FINDERS } from "./metrics.ts";
import type { SyntaxReader } from "./module.ts";
import { syntaxReader } from "./module.ts";
import { SETTING_FINDERS } from "./settings.ts";
import type { Enclosing, Spotted } from "./written.ts";
import { callsNamed, goFileOf } from "./written.ts";

export interface Written extends Omit<Spotted, "at"> {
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

const FINDERS = [...FLAG_FINDERS, ...GATE_FINDERS, ...METRIC_FINDERS, ...SETTING_FINDERS, ...LASTING_NAME_FINDERS];

function enclosingOf(node: Node): Enclosing | undefined {
  let owner = node.parent;
  while (owner && !FUNCTIONS.includes(owner.type)) owner = owner.parent;
  return owner
    ? { name: owner.childForFieldName("name")?.text ?? "", isMethod: owner.type === "method_declaration" }
    : undefined;
}

export const readDeclarations = syntaxReader((root): Written[] => {
  const file = goFileOf(root);
  return FINDERS.flatMap((find) => find(file))
    .map(({ at, ...found }) => ({ ...found, line: at.startPosition.row + 1, within: enclosingOf(at) }))
    .sort((a, b) => a.line - b.line);
});

const callReaders = perRun(() => new Map<string, SyntaxReader<CallSite[]>>());

/** The calls of the functions or methods that have a name. */
export function callsOf(name: string): SyntaxReader<CallSite[]> {
  const read = (root: Node): CallSite[] => {
    const file = goFileOf(root);
    return callsNamed(file, new RegExp(`^${name}$`)).map(({ node, receiver, args }) => ({
      receiver: receiver?.text,
      args: args.map(file.expressionOf),
      spelling: node.text,
      line: node.startPosition.row + 1,
      within: enclosingOf(node),
    }));
  };
  return remember(callReaders(), name, () => syntaxReader(read));
}

export const readHasError = syntaxReader((root) => root.hasError);
