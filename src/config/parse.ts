import { closest } from "fastest-levenshtein";
import picomatch from "picomatch";
import { isMap, isNode, LineCounter, parseDocument } from "yaml";
import type * as z from "zod";
import { messageOf, UsageError } from "../data/errors.ts";
import { get, type Json } from "../data/json.ts";
import { RULES } from "../rulebook/rules.ts";
import { likelyCause } from "../yaml/accidents.ts";
import type { Override } from "./config.ts";
import { type Config, DEFAULT_CONFIG } from "./config.ts";
import { CONFIG_SCHEMA } from "./schema.ts";

type Path = readonly PropertyKey[];

const LARGEST_CONFIG = 2 ** 20;
const RULE_IDS = RULES.map(({ id }) => id);
const KNOWN_KEYS: Readonly<Record<string, readonly string[]>> = {
  "": Object.keys(CONFIG_SCHEMA.shape),
  rules: RULE_IDS,
  waivers: Object.keys(CONFIG_SCHEMA.shape.waivers.unwrap().element.shape),
  overrides: Object.keys(CONFIG_SCHEMA.shape.overrides.unwrap().element.shape),
  ...Object.fromEntries(
    (["causes", "kubernetes", "skew", "labels", "fetch", "upgradesFrom"] as const).map((key) => [
      key,
      Object.keys(CONFIG_SCHEMA.shape[key].unwrap().shape),
    ]),
  ),
};

function described(issue: z.core.$ZodIssue, value: Json): readonly [Path, string] {
  const { path } = issue;
  const section = String(
    path.findLast(
      (key, index) => typeof key === "string" && (issue.code !== "invalid_key" || index < path.length - 1),
    ) ?? "",
  );
  const unknown =
    issue.code === "unrecognized_keys"
      ? issue.keys[0]
      : issue.code === "invalid_key" && section === "rules"
        ? String(path.at(-1))
        : undefined;
  if (unknown !== undefined) {
    return [
      issue.code === "invalid_key" ? path : [...path, unknown],
      `unknown ${section === "rules" ? "rule" : "key"} ${unknown}; did you mean ${closest(unknown.slice(0, 100), KNOWN_KEYS[section] ?? [])}?`,
    ];
  }
  const given = get(value, ...(path as string[]));
  if (path.at(-1) === "rule" && typeof given === "string")
    return [path, `unknown rule ${given}; did you mean ${closest(given.slice(0, 100), RULE_IDS)}?`];
  const reason = issue.message
    .replace(/^Invalid input: expected (record|object).*/, "must be a mapping")
    .replace(/^Invalid input: expected string.*/, "must be text");
  return [path, `${path.join(".") || "the file"} ${reason}`];
}

/** A glob also covers whatever is beneath a folder that it names. */
function matcherOf(globs: readonly string[] = []): (path: string) => boolean {
  const patterns = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, "") || "**").flatMap((glob) => [glob, `${glob}/**`]);
  const matches = picomatch(patterns, { dot: true, noextglob: true, nonegate: true });
  return (path) => patterns.length > 0 && matches(path);
}

export function parseConfig(file: string, text: string): Config {
  if (text.length > LARGEST_CONFIG) throw new UsageError(`${file} is larger than the limit of 1 MiB.`);
  const lineCounter = new LineCounter();
  // The failsafe schema keeps 1.30 and off as they were typed.
  const document = parseDocument(text.replace(/(\n(---|\.\.\.)\s*)+$/, "\n"), {
    schema: "failsafe",
    merge: true,
    lineCounter,
    prettyErrors: false,
  });
  const lineAt = (path: Path): number => {
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => String(key) === String(path.at(-1)))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range
      ? lineCounter.linePos(node.range[0]).line
      : path.length > 0
        ? lineAt(path.slice(0, -1))
        : 1;
  };
  const refuse = (line: number, reason: string): never => {
    throw new UsageError(`${file}:${line}: ${reason}`);
  };
  const [error] = document.errors;
  if (error)
    refuse(
      lineCounter.linePos(error.pos[0]).line,
      `not valid YAML: ${error.message.split("\n")[0]}${likelyCause(text)}`,
    );
  let value: Json = {};
  try {
    value =
      document.toJS({
        reviver: (_key, item) => (item === null || item === "" || item === "null" || item === "~" ? undefined : item),
      }) ?? {};
  } catch (failure) {
    refuse(1, messageOf(failure));
  }
  const result = CONFIG_SCHEMA.safeParse(value);
  if (!result.success) {
    const [path, reason] = described(
      result.error.issues.find(({ code }) => code === "unrecognized_keys") ??
        (result.error.issues[0] as z.core.$ZodIssue),
      value,
    );
    return refuse(lineAt(path), reason);
  }

  const {
    exclude,
    include,
    rules = {},
    causes = {},
    overrides = [],
    versioning = DEFAULT_CONFIG.versioning,
    declaredBy = DEFAULT_CONFIG.declaredBy,
    staging = [],
    waivers = [],
    kubernetes,
    skew,
    labels,
    fetch,
    upgradesFrom,
  } = result.data;
  const [min, max] = [kubernetes?.min, kubernetes?.max].map((version) =>
    version === undefined ? undefined : Number(String(version).split(".")[1]),
  );
  if (min !== undefined && max !== undefined && min > max)
    refuse(
      lineAt(["kubernetes", "min"]),
      `kubernetes.min, 1.${min}, is above kubernetes.max, 1.${max}, so nothing was checked`,
    );
  const blanket = waivers.findIndex(
    ({ rule, subject, path, fingerprint }) => !(rule || subject || path || fingerprint),
  );
  if (blanket >= 0) refuse(lineAt(["waivers", blanket]), "a waiver needs a rule, a subject or a path");
  const bare = (version: string | number): string => String(version).replace(/^v/, "");
  return {
    file,
    excludes: matcherOf(exclude),
    includes: matcherOf(include),
    rules: rules as Config["rules"],
    causes,
    overrides: overrides.map(
      ({ files, ...levels }) => ({ rules: {}, causes: {}, ...levels, covers: matcherOf(files) }) as Override,
    ),
    versioning,
    declaredBy,
    staging,
    fetchHosts: (fetch?.hosts ?? []).map((host) => host.toLowerCase()),
    upgradesFrom: upgradesFrom && Number(upgradesFrom.minors),
    waivers: waivers.map((waiver, index) => ({
      ...waiver,
      until: waiver.until?.toString(),
      line: lineAt(["waivers", index]),
    })),
    kubernetes: min === undefined && max === undefined ? undefined : { min, max },
    skew: skew && {
      minors: Number(skew.minors ?? 1),
      successors: Object.fromEntries(
        Object.entries(skew.successors ?? {}).map(([last, next]) => [bare(last), bare(next)]),
      ),
    },
    labels: { ...DEFAULT_CONFIG.labels, ...labels },
  };
}
