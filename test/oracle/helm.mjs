// Replays a finding's values with the real helm template.
import { execFile } from "node:child_process";
import { isDeepStrictEqual } from "node:util";
import { loadAll } from "js-yaml";

/** What helm template prints for some values; undefined if it refuses them. */
export function helmTemplate(chart, values) {
  return new Promise((done) => {
    const args = ["template", chart, "--kube-version", "1.34.0", "--values", "-"];
    const child = execFile("helm", args, { maxBuffer: 2 ** 28 }, (failure, text) => done(failure ? undefined : text));
    child.stdin.end(JSON.stringify(values));
  });
}

/** The values less each of their leaves in turn. */
function lessOneKey(values) {
  return Object.entries(values).flatMap(([key, value]) => {
    const { [key]: _, ...rest } = values;
    const inner = value?.constructor === Object ? lessOneKey(value) : [];
    return [
      rest,
      ...inner.filter((fewer) => Object.keys(fewer).length > 0).map((fewer) => ({ ...rest, [key]: fewer })),
    ];
  });
}

/** Lines that differ between two runs with the same values are random, and tell nothing. */
async function hasEffect(chart, values, fewer) {
  const texts = await Promise.all([values, fewer].map((one) => helmTemplate(chart, one)));
  if (texts.includes(undefined)) return true;
  if (isDeepStrictEqual(...texts.map((text) => loadAll(text, undefined, { json: true }).filter(Boolean)))) return false;
  const [first, other, again] = [...texts, await helmTemplate(chart, values)].map((text) => text.split("\n"));
  return first.length !== other.length || first.some((line, index) => line === again[index] && line !== other[index]);
}

/** What Helm makes of values: `unfit` for the base, else `refused`, `garbled`, `ignored` or `heeded` by the head. */
export async function fateOf(values, base, head) {
  const [before, after] = await Promise.all([base, head].map((chart) => helmTemplate(chart, values)));
  if (before === undefined) return "unfit";
  if (after === undefined) return "refused";
  if (/\bmap\[|%!\w\(/.test(after) && !/\bmap\[|%!\w\(/.test(before)) return "garbled";
  for (const fewer of lessOneKey(values))
    if (!(await hasEffect(head, values, fewer)) && (await hasEffect(base, values, fewer))) return "ignored";
  return "heeded";
}
