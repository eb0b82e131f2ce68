import { groupBy, unique } from "../data/collections.ts";
import type { Json } from "../data/json.ts";
import type { Hits, ValueTest } from "../model/evidence.ts";
import { areShellSafe, script } from "./migrations.ts";

// The commands that list the objects which a break hits, and that carry a renamed field's values over.

/** Whatever the text is, a shell takes it as one word. */
const shellWord = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

const literal = (value: Json): string => JSON.stringify(value);

function wayTo(steps: Hits["steps"]): string {
  const part = (step: string | null): string =>
    step === null ? "[]?" : /^[a-z_]\w*$/i.test(step) ? `.${step}` : `.${literal(step)}`;
  return steps.map(part).join("") || ".";
}

function conditionOf(test: ValueTest): string {
  switch (test.is) {
    case "set":
    case "absent":
      return "true";
    case "among":
      return `IN(${test.values.map(literal).join(", ")})`;
    case "not among":
      return `IN(${test.values.map(literal).join(", ")}) | not`;
    case "not of type":
      return `type | IN(${test.values.map(literal).join(", ")}) | not`;
    case "no multiple":
      return `. / ${test.of} | . != floor`;
    case "unmatched":
      return `type == "string" and (test(${literal(test.pattern)}) | not)`;
    case "repeating":
      return `${test.keys.length > 0 ? `map([${test.keys.map((key) => wayTo([key])).join(", ")}]) | ` : ""}length > (unique | length)`;
    case "undeclared":
      return `type == "object" and keys - ${literal(test.keys)} != []`;
    case "written as":
      return `any(.metadata.managedFields[]?; .apiVersion == ${literal(test.apiVersion)} and .subresource == null)`;
    default:
      return test.isOfSize ? `length ${test.is} ${test.limit}` : `type == "number" and . ${test.is} ${test.limit}`;
  }
}

function filterOf({ steps, test }: Hits): string {
  if (test.is === "absent") return `any(${wayTo(steps.slice(0, -1))} | values; ${wayTo(steps.slice(-1))} == null)`;
  if (test.is === "set") return `any(${wayTo(steps)}; . != null)`;
  // A missing field reads as null too, so a null has to be looked for in what holds it.
  if (test.is === "among" && test.values.includes(null) && steps.at(-1) !== null)
    return `any(${wayTo(steps.slice(0, -1))} | objects; has(${literal(steps.at(-1) ?? "")}) and ${wayTo(steps.slice(-1))} == null)`;
  return `any(${wayTo(steps)}${test.is === "among" ? "" : " | values"}; ${conditionOf(test)})`;
}

const resourceOf = ({ crd, version }: Hits): string => (version ? crd.replace(".", `.${version}.`) : crd);

/** One version of each CRD: the others hold the same objects. */
function byResource(all: readonly Hits[]): [Hits, ...Hits[]][] {
  const safe = all.filter(({ crd, version = "v1" }) => areShellSafe(crd, version));
  const isInFirstVersion = ({ crd, version }: Hits): boolean =>
    version === safe.find((other) => other.crd === crd)?.version;
  return [...groupBy(safe.filter(isInFirstVersion), resourceOf).values()];
}

/** A command for each CRD, to run before the upgrade. */
export function listingCommands(all: readonly Hits[]): string[] {
  return byResource(all).map((own) => {
    const get = `kubectl get ${resourceOf(own[0])} -A`;
    if (own.some(({ steps, test }) => steps.length === 0 && test.is === "set")) return get;
    const program = `.items[] | select(${unique(own.map(filterOf)).join(" or ")}) | .metadata | [.namespace // empty, .name] | join("/")`;
    const withManagers = own.some(({ test }) => test.is === "written as") ? " --show-managed-fields" : "";
    return `${get}${withManagers} -o json | jq -r ${shellWord(program)}`;
  });
}

const backupOf = ({ crd }: Hits): string => `${crd}.json`;

/** The new CRD drops the old field as it reads an object, so the values have to be saved while the old one is there. */
export function savingScript(renamed: readonly Hits[]): string {
  return script(
    ...byResource(renamed).map(
      ([first]) => `[ -s ${backupOf(first)} ] || kubectl get ${resourceOf(first)} -A -o json > ${backupOf(first)}`,
    ),
  );
}

/** One patch for each object, since one that lacks a required new field is refused. */
export function rewritingScript(renamed: readonly Hits[]): string {
  const ofResource = (own: [Hits, ...Hits[]]): string[] => {
    const moves = unique(
      own.map(
        ({ steps, renamedTo = "" }) => `(path(${wayTo(steps)} | values) | [., .[:-1] + [${literal(renamedTo)}]])`,
      ),
    );
    const program = [
      `.items[] | . as $object | [(${moves.join(", ")}) as [$old, $new]`,
      `| {op: "add", path: ($new | map("/" + (tostring | gsub("~"; "~0") | gsub("/"; "~1"))) | add), value: getpath($old)}]`,
      String.raw`| select(length > 0) | "\($object.metadata.name) \($object.metadata.namespace // "default") \(tojson)"`,
    ];
    return [
      `patches=$(jq -r ${shellWord(program.join("\n    "))} ${backupOf(own[0])})`,
      `printf '%s\\n' "$patches" | while read -r name namespace patch; do`,
      `  [ -z "$name" ] || kubectl patch ${resourceOf(own[0])} "$name" --namespace="$namespace" --type=json --patch="$patch"`,
      "done",
    ];
  };
  return script(...byResource(renamed).flatMap(ofResource));
}
