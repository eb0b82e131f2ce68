// Reference pages list values and fields in Markdown tables, and often only these say that one is deprecated.

import { perObject } from "../data/cache.ts";
import { groupBy } from "../data/collections.ts";
import { isChangelog, isUnshipped } from "../data/conventions.ts";
import { saysItIsGoing } from "../data/deprecation.ts";
import type { Tree } from "../tree/tree.ts";
import { readIfAble } from "../tree/tree.ts";

const MENTIONS = /deprecated|ignored|no effect|no longer|unused/i;

/** The rows that mention it, by the name in their first cell. */
const markedRows = perObject((tree: Tree) => {
  const pages = tree.search(
    tree.paths().filter((path) => /\.md$/i.test(path) && !isUnshipped(path) && !isChangelog(path)),
    (text) => MENTIONS.test(text),
  );
  const rows = pages.flatMap((page) =>
    (readIfAble(tree, page) ?? "")
      .split("\n")
      .filter((line) => line.trimStart().startsWith("|") && MENTIONS.test(line))
      .map((line) => {
        const [, first = "", ...cells] = line.split("|");
        return { page, name: first.replace(/<[^>]*>|\]\([^)]*\)|[[`*~\s]/g, "").replace(/^\./, ""), cells };
      }),
  );
  return groupBy(rows, ({ name }) => name);
});

/** `name` is a dotted path. `isOwnPage` leaves out the pages of other packages. */
export function isMarkedInTable(tree: Tree, name: string, isOwnPage = (_page: string): boolean => true): boolean {
  const last = name.split(".").at(-1) ?? "";
  return (
    markedRows(tree)
      .get(name)
      ?.some(({ page, cells }) => isOwnPage(page) && cells.some((cell) => saysItIsGoing(cell.trim(), last))) === true
  );
}
