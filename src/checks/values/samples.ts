// Values that a user might set for a key: like its default, as its schema or its template suggests, or by its name.

import { unique, uniqueBy } from "../../data/collections.ts";
import { canonical, equal, isEmpty, isList, isObject, type Json, listAt } from "../../data/json.ts";
import type { Instance } from "../../install/helm/instances.ts";
import type { Block } from "../../install/helm/template/parse.ts";
import type { Trace } from "../../install/helm/template/trace.ts";
import { hasMark } from "../../install/unknown.ts";
import { type Keys, valuePath } from "./keys.ts";
import { declaredAt, typesOf } from "./schema-nodes.ts";

/** Ways to put one question to a template. The first that works is enough. */
export interface Samples {
  readonly choices: readonly Json[];
  /** Nothing but its name tells the value's type. */
  readonly isGuess: boolean;
}

/** It shows in the output, and no chart uses it. */
export const CUSTOM = "custom";
const ANY_MAP = { [CUSTOM]: "value" };
const MOST_LITERALS = 6;

const SWITCH =
  /^(enabled?|create|install)$|^(enable|disable|use|is|allow|skip|create|install)[A-Z]|(Enabled|Disabled)$/;
const CONTAINER = { name: CUSTOM, image: "example.com/custom:1.0" };
const BY_NAME: readonly (readonly [RegExp, ...Json[]])[] = [
  [SWITCH, true, false],
  [/pullPolicy$/i, "Always", "IfNotPresent"],
  [/dnsPolicy$/i, "Default"],
  [/failurePolicy$/i, "Ignore", "Fail"],
  [/^(service)?type$/i, "NodePort", "ClusterIP"],
  [/resources$/i, { limits: { memory: "321Mi" } }],
  [/securityContext$/i, { runAsUser: 1234 }],
  [/affinity$/i, { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: "zone" }] } }],
  [/tolerations$/i, [{ key: CUSTOM, operator: "Exists" }]],
  [/topologySpreadConstraints$/i, [{ maxSkew: 1, topologyKey: "zone", whenUnsatisfiable: "ScheduleAnyway" }]],
  [/strategy$/i, { type: "Recreate" }, { type: "OnDelete" }],
  [/probe$/i, { periodSeconds: 17 }],
  [/dnsConfig$/i, { searches: ["custom.example.com"] }],
  [/hostAliases$/i, [{ ip: "192.0.2.1", hostnames: [CUSTOM] }]],
  [/envFrom$/i, [{ secretRef: { name: CUSTOM } }]],
  [/env(s|Vars)?$/i, [{ name: "CUSTOM", value: "value" }], ANY_MAP],
  [/volumes$/i, [{ name: CUSTOM, emptyDir: {} }]],
  [/mounts$/i, [{ name: CUSTOM, mountPath: "/custom" }]],
  [/containers$|sidecars$/i, [CONTAINER]],
  [/ports$/i, [{ name: CUSTOM, containerPort: 9321 }], [{ name: CUSTOM, port: 9321 }]],
  [/pullSecrets$/i, [{ name: CUSTOM }], [CUSTOM]],
  [/args$|flags$/i, ["--custom"], ANY_MAP],
  [/(objects|manifests|deploy)$/i, [{ apiVersion: "v1", kind: "ConfigMap", metadata: { name: CUSTOM } }]],
  [/(labels|annotations|selector)$/i, ANY_MAP],
  [/port$/i, 9321],
  [/(replicas|count|seconds|limit|available)$/i, 3],
  [/(interval|timeout|period|duration)$/i, "17s"],
  [/(path|dir)$/i, "/custom"],
  [/digest$/i, `sha256:${"0".repeat(64)}`],
];
const OF_ANY_TYPE: readonly Json[] = [CUSTOM, ANY_MAP, [CUSTOM], [{ name: CUSTOM }], 3, true];

export function typeOf(value: Json | undefined): string {
  if (value === undefined || value === null) return "null";
  return isList(value) ? "array" : typeof value;
}

/** A quantity, a duration, an address or a version. No word can take its place. */
const hasForm = (usual: Json | undefined): boolean => typeof usual === "string" && /^[v:]?\d/.test(usual);

function variationsOf(usual: Json | undefined): Json[] {
  if (typeof usual === "boolean") return [!usual, usual];
  if (typeof usual === "number") return [usual + 1];
  if (isList(usual)) return usual.length > 1 ? [usual.slice(1)] : usual.length > 0 ? [[...usual, ...usual]] : [];
  if (typeof usual !== "string" || usual === "") return [];
  if (/^(true|false)$/.test(usual)) return [String(usual === "false")];
  return hasForm(usual)
    ? [usual.replace(/\d+(?!.*\d)/, (digits) => String(Number(digits) + 1))]
    : [`${usual}-${CUSTOM}`];
}

/** For a list that is ranged over: an item with each field that the loop names. */
export function itemsFor(keys: Keys, trace: Trace | undefined): Json[] {
  // A loop may also take its list from the `with` around it.
  const loopOf = ({ is, sources: [source] }: Block): string =>
    is === "range" ? source : (is === "with" && /\brange\s+(?:\$[^=]*=\s*)?\.\s*-?\}\}(.*)/s.exec(source)?.[1]) || "";
  const body = (trace?.branches ?? [])
    .filter(
      ({ block, from, to }) => (block as Block).is !== "if" && trace?.events.slice(from, to).includes(valuePath(keys)),
    )
    .map(({ block }) => loopOf(block as Block))
    .join("\n");
  const fields = unique([...body.matchAll(/(?:[\s(]|\$\w+)\.([a-z]\w*)(?=[\s|)}])/g)].map(([, name = ""]) => name));
  const item = Object.fromEntries(fields.map((name) => [name, byName(name)[0] ?? CUSTOM]));
  // What a loop hands on whole has more fields than it names.
  return fields.length > 0 ? [[/toYaml|toJson|\s\.[\s)]/.test(body) ? { ...item, ...ANY_MAP } : item]] : [];
}

/** A version at each bound of the ranges that a run tested, and one just below it. */
function versionsAround(trace: Trace | undefined): string[] {
  const bounds = [...(trace?.versionRanges ?? [])].flatMap((range) => [...range.matchAll(/(\d+)\.(\d+)(?:\.(\d+))?/g)]);
  const near = bounds.flatMap(([, ...parts]) => {
    const [major = 0, minor = 0, patch = 0] = parts.map((part) => Number(part ?? 0));
    const below =
      patch > 0 ? [major, minor, patch - 1] : minor > 0 ? [major, minor - 1, 0] : [Math.max(0, major - 1), 0, 0];
    return [[major, minor, patch].join("."), below.join(".")];
  });
  return unique(near).slice(0, MOST_LITERALS);
}

function byName(name: string): Json[] {
  return BY_NAME.filter(([pattern]) => pattern.test(name)).flatMap(([, ...values]) => values);
}

interface ChartDefaults {
  readonly root: Instance;
  defaultAt(keys: Keys): Json | undefined;
}

/** `trace` is that of a run which read the value. */
export function samplesFor(side: ChartDefaults, keys: Keys, trace?: Trace): Samples[] {
  const usual = side.defaultAt(keys) ?? undefined;
  const declared = declaredAt(side.root, keys);
  const types = usual === undefined ? declared.flatMap(typesOf) : [typeOf(usual)];
  const allowed = declared.flatMap((node) => listAt(node, "enum"));
  const named = byName(keys.at(-1) ?? "");
  const fits = (value: Json): boolean => types.length === 0 || types.includes(typeOf(value));
  const isSwitch = typeof usual === "boolean";
  const isKnownEnough = hasForm(usual) || (named.some(fits) && !SWITCH.test(keys.at(-1) ?? ""));
  const choices = [
    ...allowed.slice(0, MOST_LITERALS),
    ...(isSwitch ? [] : named.filter(fits)),
    ...variationsOf(usual),
    ...[...itemsFor(keys, trace), ...(isKnownEnough ? [] : OF_ANY_TYPE)].filter(fits),
    // Charts write "" for what isn't set, whatever its type.
    ...(usual === "" ? named : []),
  ];
  const literals = (trace?.comparisons ?? []).flatMap((pair) =>
    pair.includes(String(usual ?? ""))
      ? pair.filter((text) => text !== (usual ?? "") && !hasMark(text) && text !== "")
      : [],
  );
  const isText = typeof (usual ?? "") === "string";
  const hasOwnKeys = isObject(usual) && !isEmpty(usual) && named.length > 0;
  return [
    {
      choices: uniqueBy(choices, canonical).filter((value) => isSwitch || !equal(value, usual)),
      isGuess: types.length === 0,
    },
    ...(isText ? unique(literals).slice(0, MOST_LITERALS) : []).map((text) => ({ choices: [text], isGuess: false })),
    ...(isText && /(tag|version)$/i.test(keys.at(-1) ?? "") ? versionsAround(trace) : []).map((text) => ({
      choices: [text],
      isGuess: false,
    })),
    ...(hasOwnKeys ? [{ choices: [ANY_MAP], isGuess: false }] : []),
  ];
}

/** The value of its type that a condition takes as false. */
export function emptied(usual: Json | undefined): Json[] {
  if (isEmpty(usual) || typeof usual === "boolean" || usual === 0) return [];
  return [typeof usual === "string" ? "" : typeof usual === "number" ? 0 : isList(usual) ? [] : null];
}
