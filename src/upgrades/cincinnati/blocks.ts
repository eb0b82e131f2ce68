import { once, perObject, remember } from "../../data/cache.ts";
import { groupBy } from "../../data/collections.ts";
import { get, listAt, textAt } from "../../data/json.ts";
import { parseVersion } from "../../data/version.ts";
import type { Finding } from "../../model/finding.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { stringsOf } from "../../schema/pattern/language.ts";
import { compilePattern } from "../../schema/pattern/regex.ts";
import { inside, isDataFile } from "../../tree/paths.ts";
import { readIfAble, type Tree } from "../../tree/tree.ts";
import { type Place, readDocuments } from "../../yaml/document.ts";
import { refusal } from "./resolver.ts";
import { idlePattern, riskIncomplete } from "./rules.ts";

/** One file of blocked-edges. */
export interface BlockedEdge {
  readonly to: string;
  readonly from: string;
  readonly isConditional: boolean;
  /** What it lacks of a risk, if it has the rest. Such a file is skipped, and blocks nothing. */
  readonly lacks: readonly string[];
  readonly place: Place;
}

const RELEASE = String.raw`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?\+[a-z0-9]+$`;

export const withoutArchitecture = (version: string): string => version.replace(/\+.*/, "");

const PARTS_OF_RISK = ["url", "name", "message", "matchingRules"];

export function readBlock(tree: Tree, file: string): BlockedEdge | undefined {
  const [document] = readDocuments(tree, file).documents;
  if (!document) return undefined;
  const [to = "", from = ""] = [textAt(document.value, "to"), textAt(document.value, "from")];
  const absent = PARTS_OF_RISK.filter((key) => get(document.value, key) === undefined);
  const lacks = absent.length < PARTS_OF_RISK.length ? absent : [];
  return {
    to,
    from,
    isConditional: listAt(document.value, "matchingRules").length > 0,
    lacks,
    place: document.place("from"),
  };
}

export function* blockFaults(tree: Tree, file: string): Iterable<Finding> {
  for (const { error } of readDocuments(tree, file).faults)
    yield refusal(file, () => error, `${file} is ${error.message}`);
  const block = readBlock(tree, file);
  if (!block) return;
  const { to, from, place, lacks } = block;
  if (lacks.length > 0) yield riskIncomplete.at({ subject: { name: to }, place }, { lacks });
  const regex = compilePattern(from);
  if (!parseVersion(to) || from === "")
    yield refusal(file, place, `${file} needs a version in to and a pattern in from`);
  else if (regex instanceof Error)
    yield refusal(to, place, `The pattern ${from}, which blocks edges into ${to}, doesn't compile: ${regex.message}`);
  else {
    const match = withinBudget(() =>
      stringsOf({ required: [from, RELEASE], forbidden: [], minLength: 0, maxLength: 256 }).next(),
    );
    if (!(match instanceof Undecided) && match.done)
      yield idlePattern.at({ subject: { name: to }, place }, { pattern: from, to });
  }
}

const indexes = perObject((_tree: Tree) => new Map<string, (version: string) => BlockedEdge[]>());

/** The blocks into a version. There are thousands of files, so each is only glanced at until its version is asked for. */
export function blocksIn(tree: Tree, root: string): (version: string) => BlockedEdge[] {
  return remember(indexes(tree), root, () => {
    const byTarget = once(() => {
      const files = tree.under(inside(root, "blocked-edges")).filter(isDataFile);
      tree.preload(files);
      return groupBy(files, (file) =>
        withoutArchitecture(
          /^to: *["']?([\w.+-]+)/m.exec(readIfAble(tree, file) ?? "")?.[1] ?? readBlock(tree, file)?.to ?? "",
        ),
      );
    });
    const known = new Map<string, BlockedEdge[]>();
    return (version) =>
      remember(known, version, () => (byTarget().get(version) ?? []).flatMap((file) => readBlock(tree, file) ?? []));
  });
}

/** RE2 matches in linear time, so no pattern can hang a run. */
export function blocks({ to, from, lacks }: BlockedEdge, source: string, architecture: string): boolean {
  const regex = compilePattern(from);
  return (
    lacks.length === 0 &&
    (!to.includes("+") || to.endsWith(`+${architecture}`)) &&
    from !== "" &&
    !(regex instanceof Error) &&
    regex.test(`${source}+${architecture}`)
  );
}
