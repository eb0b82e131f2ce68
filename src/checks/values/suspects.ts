// Which of the values that a template reads may fare otherwise with the head. Only these are tried.

import { unique } from "../../data/collections.ts";
import { leavesOf } from "../../data/json.ts";
import type { RenderedTemplate } from "../../install/helm/render.ts";
import type { Block } from "../../install/helm/template/parse.ts";
import type { InputPath, SourceLine } from "../../install/helm/template/trace.ts";
import type { Charts } from "./charts.ts";
import type { Edits } from "./edits.ts";
import { readsBehindVariables } from "./explore.ts";
import { isValuePath, type Keys, valueKeys } from "./keys.ts";
import { typeOf } from "./samples.ts";

export function editedReads({ trace }: RenderedTemplate, edits: Edits): InputPath[] {
  const { events, branches } = trace;
  const lines = new Set<SourceLine>();
  let isEdited = false;
  const direct = events.filter((event) => {
    if (typeof event !== "string") isEdited = !("text" in event) && edits.touchesLine(event);
    if (typeof event !== "string" && isEdited) lines.add(event);
    return isEdited;
  });
  const throughDot = branches
    .filter(
      ({ block, isTaken }) =>
        isTaken && (block as Block).is !== "if" && edits.touches(block.file, (block as Block).sources[0]),
    )
    .flatMap(({ from, to }) => events.slice(from, to));
  return [...direct, ...throughDot, ...readsBehindVariables([...lines].map(edits.textAt).join(), trace, edits)].filter(
    isValuePath,
  );
}

/** `old` and `now` are one template under the same values. */
export function suspectsIn(
  { base, head, edits }: Charts,
  old: RenderedTemplate,
  now: RenderedTemplate | undefined,
): Keys[] {
  const { reads, wholes, opaque } = old.trace;
  const edited = new Set([...editedReads(old, edits.base), ...(now ? editedReads(now, edits.head) : [])]);
  const isRetyped = (keys: Keys): boolean => typeOf(base.defaultAt(keys)) !== typeOf(head.defaultAt(keys));
  const noLongerWhole = [...wholes].filter((path) => isValuePath(path) && !now?.trace.wholes.has(path));
  const read = [...reads].filter(
    (path) =>
      isValuePath(path) &&
      opaque.has(path) &&
      (edited.has(path) || !now?.trace.reads.has(path) || isRetyped(valueKeys(path))),
  );
  const editedWholes = [...wholes].filter((path) => edited.has(path));
  const inside = [...noLongerWhole, ...editedWholes]
    .map(valueKeys)
    .flatMap((keys) => leavesOf(base.defaultAt(keys), keys));
  return [...unique([...read, ...noLongerWhole]).map(valueKeys), ...inside];
}
