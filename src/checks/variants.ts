// What the checks share that put a chart through the others again, with other values or as another release.

import type { Finding } from "../model/finding.ts";

/** The rule, and the line of a template that it is about. Values and the release's name change what the object is called. */
export function templateLineOf({ rule, site }: Finding): string {
  const { file, line } = site.place();
  return `${rule.id} ${site.subject.kind} ${site.path} ${file} ${line}`;
}
