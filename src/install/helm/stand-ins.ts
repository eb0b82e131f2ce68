// Lines inside a packaged or supplied chart can't be pointed at, so the archive, or the line that asks for it, stands for them.

import type { Unreadable } from "../../data/errors.ts";
import type { Place } from "../../yaml/document.ts";
import { topOf } from "../../yaml/document.ts";

/** Where a supplied chart's files are put, so that their paths say which line asked for them. */
export function mountPointFor(request: Place, name: string): string {
  const { file, line } = request();
  return `${file}#L${line}/${name.replace(/[^\w.-]/g, "")}.tgz`;
}

/** A line of a chart's file, or what stands for it. */
export function placeInChart(file: string, line = 1): Place {
  const [, asking, at] = /^(.*?)#L(\d+)\/[\w.-]*\.tgz(\/|$)/.exec(file) ?? /^(.*?\.tgz)(?=\/|$)/.exec(file) ?? [];
  if (asking === undefined) return topOf(file, line);
  return at === undefined ? topOf(asking) : () => ({ file: asking, line: Number(at), isStandIn: true });
}

/** A fault in a supplied chart, on the line that asks for that. */
export function atStandIn(fault: Unreadable): Unreadable {
  const { file, line } = placeInChart(fault.file, fault.line)();
  const inner = /#L\d+\/(.*)/.exec(fault.file)?.[1]?.replace(".tgz", "");
  return inner
    ? new (fault.constructor as typeof Unreadable)(file, line, `in ${inner}, ${fault.message}`, fault.hint)
    : fault;
}
