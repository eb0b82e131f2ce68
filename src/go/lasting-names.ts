// Finds the names that outlive the process: the leader's lock, and finalizers.
import type { Node } from "web-tree-sitter";
import { assignedIn, UNKNOWN } from "./expressions.ts";
import type { DeclarationFinder } from "./written.ts";
import { callsNamed, keyedIn, literalsIn, spotted, valueOfField } from "./written.ts";

function lockNameIn(literal: Node, type: string): Node | undefined {
  if (/Options$/.test(type)) return valueOfField(literal, "LeaderElectionID");
  const metadata = /^\w+\.(Lease|ConfigMap|Endpoints)Lock$/.test(type)
    ? keyedIn(literal).find(([key]) => key.text.endsWith("Meta"))?.[1]
    : undefined;
  return valueOfField(metadata, "Name");
}

const locks: DeclarationFinder = (file) => {
  const inCalls = callsNamed(file, /^(New|NewFromKubeconfig|Become)$/).flatMap(({ name, receiver, args }) => {
    if (name === "Become") return file.isImportOf(receiver?.text, /\/leader$/) ? (args[1] ?? []) : [];
    return file.isImportOf(receiver?.text, /\/resourcelock$/) ? (args[2] ?? []) : [];
  });
  const assigned = (
    file.root.text.includes(".LeaderElectionID =") ? file.root.descendantsOfType("assignment_statement") : []
  )
    .flatMap(assignedIn)
    .flatMap(([target, value]) => (value && target.endsWith(".LeaderElectionID") ? [value] : []));
  const inLiterals = literalsIn(file.root).flatMap(({ node, type }) => lockNameIn(node, type) ?? []);
  return [...inLiterals, ...inCalls, ...assigned].map((name) => spotted(file, "lock", name));
};

const ADDS = /^append$|^add|^ensure/i;
const REMOVES = /remove|delete|strip|drop|without|filter/i;

/** Helpers take the finalizer's name last, after the object or its list of finalizers. */
const finalizers: DeclarationFinder = (file) =>
  (/inalizer/.test(file.root.text)
    ? callsNamed(file, new RegExp(`${ADDS.source}|${REMOVES.source}`, "i"))
    : []
  ).flatMap(({ node, name, args }) => {
    const isAboutOne = /Finalizer(?!s$)/.test(name) || /Finalizers(\(\))?$/.test(args[0]?.text ?? "");
    const last = args.length > 1 && isAboutOne ? args.at(-1) : undefined;
    return last ? [spotted(file, REMOVES.test(name) ? "finalizer" : "added finalizer", last, UNKNOWN, node)] : [];
  });

export const LASTING_NAME_FINDERS = [locks, finalizers];
