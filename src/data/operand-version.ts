// Tells a default that only follows its operand's releases from one that means something else.

import { type DataPath, differences, get, type Json } from "./json.ts";

const IMAGE = /^([a-z0-9][\w.-]*(?::\d+(?=\/))?(?:\/[\w.-]+)*?)(?::(\w[\w.-]*))?(@sha\d+:\w+)?$/i;
/** Three numbers, or two to four after a v. Without it, four are an address. */
const VERSION = /(?<![\w.])(v\d+(\.\d+){1,3}|\d+\.\d+\.\d+)(?!\.?\d)([-+](alpha|beta|rc|dev|r|\d)[\w.]*)?/g;
/** These choose a behaviour, whatever they are called. */
const NOT_OF_A_RELEASE =
  /(^|[^a-z])(min|max|tls|ssl|api|protocol|schema|format)|(Min|Max|TLS|Tls|SSL|Api|API|Protocol|Schema|Format)/;

function isNewTag(key: string, before: string, after: string): boolean {
  const [old, now] = [IMAGE.exec(before), IMAGE.exec(after)];
  const isImage = ([, name = "", tag = "", digest]: RegExpExecArray): boolean =>
    (tag !== "" || digest !== undefined) && (name.includes("/") || /image/i.test(key) || /^v?\d+\.\d/.test(tag));
  return old !== null && now !== null && old[1] === now[1] && isImage(old) && isImage(now);
}

function isNewVersion(key: string, before: Json | undefined, after: Json | undefined): boolean {
  if (![before, after].every((value) => ["string", "number"].includes(typeof value))) return false;
  const [old, now] = [String(before), String(after)];
  if (isNewTag(key, old, now)) return true;
  if (NOT_OF_A_RELEASE.test(key)) return false;
  const pattern = /^(image.?)?tag$/i.test(key)
    ? /^.+$/
    : /version$/i.test(key)
      ? /^(\d+|v?\d+\.\d+[\w.+-]*)$/
      : undefined;
  if (pattern?.test(old) && pattern.test(now)) return true;
  return typeof before === "string" && old.replace(VERSION, "\0") === now.replace(VERSION, "\0");
}

/** Whether two values of the field `name` differ only in versions and image tags. */
export function differsOnlyInVersion(name: string, before: Json | undefined, after: Json | undefined): boolean {
  const keyOf = (path: DataPath): string => path.findLast((key) => typeof key === "string") ?? name;
  const changed = differences(before, after, true);
  return (
    changed.length > 0 && changed.every((path) => isNewVersion(keyOf(path), get(before, ...path), get(after, ...path)))
  );
}
