import { keyed, missingFrom } from "../../data/collections.ts";
import { canonical, get, isList, isObject, type Json, listAt, textAt, textsAt } from "../../data/json.ts";
import { differsOnlyInVersion } from "../../data/operand-version.ts";
import type { Finding, Site } from "../../model/finding.ts";
import { resolvePlain } from "../../yaml/scalars.ts";
import { flagOf, type KudoPackage, type Named } from "./package.ts";
import * as rules from "./rules.ts";

export const typeOf = ({ value }: Named): string => textAt(value, "type") ?? "string";
export const defaultOf = ({ value }: Named): Json | undefined => get(value, "default") ?? undefined;
export const isRequired = ({ value }: Named): boolean => flagOf(value, "required") !== false;
export const isImmutable = ({ value }: Named): boolean => flagOf(value, "immutable") === true;
const isCollection = (parameter: Named): boolean => ["array", "map"].includes(typeOf(parameter));
/** KUDO stores an array's or a map's missing default as the text "null", which counts as a default. */
const isNeeded = (parameter: Named): boolean =>
  isRequired(parameter) && defaultOf(parameter) === undefined && !isCollection(parameter);

/** A scalar is stored as a string, so `yes` and "true" are one value. */
const stored = (value: Json | undefined): string =>
  typeof value === "string"
    ? String(typeof resolvePlain(value) === "boolean" ? resolvePlain(value) : value)
    : canonical(value);

const isEmpty = (value: Json | undefined): boolean => value === undefined || ["", "[]", "{}"].includes(stored(value));

export function fitsType(type: string, value: Json): boolean {
  if (type === "array" || type === "map")
    return typeof value === "string" || (type === "array" ? isList(value) : isObject(value));
  const pattern = {
    integer: /^[-+]?\d+$/,
    number: /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i,
    boolean: /^([01tf]|true|false)$/i,
  }[type];
  return !(pattern instanceof RegExp) || pattern.test(stored(value));
}

function narrowing(base: Named, head: Named): rules.Narrowing | undefined {
  const [before, after] = [textsAt(base.value, "enum"), textsAt(head.value, "enum")];
  const [was, now] = [typeOf(base), typeOf(head)];

  const stillFits =
    before.length > 0
      ? listAt(base.value, "enum").every((value) => fitsType(now, value))
      : (now === "string" && !isCollection(base)) || (was === "integer" && now === "number");
  if (was !== now && !stillFits) return { key: "type", was, now, written: get(head.value, "type") };
  const written = get(head.value, "enum");
  if (after.length > 0 && before.length === 0) return { key: "enum", allowed: after, written };
  const lost = after.length > 0 ? missingFrom(after, before) : [];
  return lost.length > 0 ? { key: "enum", allowed: after, lost, written } : undefined;
}

export function* compareParameters(base: KudoPackage, head: KudoPackage): Iterable<Finding> {
  const [before, after] = [keyed(base.parameters), keyed(head.parameters)];
  for (const [name, old] of before) {
    const site = {
      subject: { name: head.name },
      path: name,
      place: head.parameters[0]?.place() ?? head.operator.place(),
      was: old.place(),
    };
    if (!after.has(name)) yield rules.parameterRemoved.at(site, {});
  }
  for (const [name, parameter] of after) {
    const old = before.get(name);
    const siteOf = (key: string): Site => ({
      subject: { name: head.name },
      path: name,
      place: parameter.place(key),
      was: old?.place(key),
    });
    const demanded = (key: string) => ({ isNew: !old, written: get(parameter.value, key) });
    const narrowed = old && narrowing(old, parameter);
    if (narrowed) yield rules.parameterNarrowed.at(siteOf(narrowed.key), narrowed);
    if (isNeeded(parameter) && !(old && isNeeded(old)))
      yield rules.parameterNeeded.at(siteOf("required"), demanded("required"));
    else if (isImmutable(parameter) && !(old && isImmutable(old)))
      yield rules.parameterImmutable.at(siteOf("immutable"), demanded("immutable"));
    else if (!old) yield rules.added.at(siteOf("name"), { what: "parameter", name });
    const [was, now] = [old && defaultOf(old), defaultOf(parameter)];
    if (old && was === undefined && !isNeeded(old) && !isEmpty(now))
      yield rules.parameterDefaultAdded.at(siteOf("default"), { now });
    const isSame = stored(was) === stored(now ?? "") || (isCollection(parameter) && isEmpty(was) && isEmpty(now));
    if (was !== undefined && !isNeeded(parameter) && !isSame) {
      const causes = differsOnlyInVersion(name.toLowerCase(), was, now) ? (["follows-version"] as const) : [];
      yield rules.parameterDefaultChanged.at(siteOf("default"), { was, now }, undefined, causes);
    }
  }
}
