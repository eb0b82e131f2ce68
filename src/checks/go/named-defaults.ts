import { differsOnlyInVersion } from "../../data/operand-version.ts";
import { durationWords } from "../../go/programs.ts";

// Which changes of a named default users would notice.

const LONGEST_SETTING = 200;

/** How a program paces its own work is nothing that users have set, or could. */
const isOfOwnPace = (name: string): boolean =>
  /^[a-z]/.test(name) && /requeue|retr(y|ies)|backoff|poll|wait|jitter|sync|timeout|interval|delay/i.test(name);

const majorIn = (text: string): string | undefined => /(?:^|:)v?(\d{1,3})\.\d/.exec(text)?.[1];

/** `was` and `now` are JSON, or durations. */
export function isDefaultForUsers(name: string, was: string, now: string): boolean {
  const [old = "", next = ""] = [was, now].map((text) => text.replace(/^"|"$/g, ""));
  // A duration that is named through another package is only known as a number.
  if (old === next || old === durationWords(Number(next)) || next === durationWords(Number(old))) return false;
  if (isOfOwnPace(name) || [old, next].some((text) => text.length > LONGEST_SETTING || text.includes("\\n")))
    return false;
  const key = name.match(/Version|Tag|Image/g)?.at(-1) ?? name;
  const isHash = [old, next].every((text) => /[0-9a-f]{12}/.test(text));
  if (!isHash && !differsOnlyInVersion(key, old, next)) return true;
  return Number(majorIn(next)) > Number(majorIn(old));
}
