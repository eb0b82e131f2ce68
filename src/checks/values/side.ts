// One side's chart, to try values on.

import { remember } from "../../data/cache.ts";
import { unique, uniqueBy } from "../../data/collections.ts";
import { canonical, equal, get, isEmpty, type Json, type JsonObject, leavesOf, textsAt } from "../../data/json.ts";
import { LIMITS } from "../../data/limits.ts";
import { conditionsOf, type Instance, instanceOf, instancesIn } from "../../install/helm/instances.ts";
import {
  programOf,
  type RenderedTemplate,
  type Rendering,
  render,
  type TemplateFile,
  type TemplateSet,
} from "../../install/helm/render.ts";
import type { InputPath } from "../../install/helm/template/trace.ts";
import type { Installation } from "../../install/installation.ts";
import type { Failure } from "./failures.ts";
import { newFailures, refusalsOf } from "./failures.ts";
import { isValuePath, type Keys, valueKeys, valuesReadIn, withoutValue, withValue } from "./keys.ts";
import { samplesFor } from "./samples.ts";

/** Counts steps, not time, so that a verdict is the same on every machine. */
export class Budget {
  private left: number = LIMITS.valueSteps;

  get isSpent(): boolean {
    return this.left < 0;
  }

  spend(steps: number): void {
    this.left -= steps;
  }

  /** Each question gets a budget of its own, so that a long one doesn't starve the next. */
  renew(): void {
    this.left = LIMITS.valueSteps;
  }
}

/** Values, and the template in which they matter. */
export interface Trial {
  readonly values: JsonObject;
  /** Its path without the chart's name, which is the same on both sides. */
  readonly template: string;
}

const KEPT_RENDERINGS = 16;
const MOST_REPAIRS = 8;
/** The value that a stop asks for is one of the last that were read. */
const SUSPECTS_OF_A_STOP = 4;

const objectsOf = (result: RenderedTemplate | undefined): Json => result?.objects.map(({ value }) => value) ?? [];

export function rendersAlike(a: Rendering, b: Rendering): boolean {
  return unique([...a.templates.keys(), ...b.templates.keys()]).every((name) => {
    const [one, other] = [a.templates.get(name), b.templates.get(name)];
    return one?.text === other?.text || equal(objectsOf(one), objectsOf(other));
  });
}

export class Side {
  readonly installation: Installation;
  readonly usual: Rendering;
  readonly budget: Budget;
  /** With every subchart switched on. */
  readonly root: Instance;
  readonly program: TemplateSet;
  readonly templates: ReadonlyMap<string, TemplateFile>;
  /** Each value that any run has read, and where first. */
  readonly firstReads = new Map<InputPath, Trial>();
  /** The keys of refusals that the chart has whatever a user gives it, and that the base had too. */
  private readonly oldFaults: Set<string>;
  private readonly isBase: boolean;
  private readonly bySubcharts = new Map<string, Installation>();
  private readonly subchartsBySwitches = new Map<string, string>();
  private readonly renderings = new Map<string, Rendering>();

  /** The head is given the base. */
  constructor(installation: Installation, budget: Budget, base?: Side) {
    this.installation = installation;
    this.usual = installation.rendering as Rendering;
    this.budget = budget;
    this.isBase = !base;
    const refusals = refusalsOf(this.usual);
    const keysOf = (wanted: Failure["kind"]): string[] =>
      refusals.filter(({ kind }) => kind === wanted).map(({ key }) => key);
    this.oldFaults = new Set([...keysOf("error"), ...(base?.oldFaults ?? [])]);
    this.root = instanceOf(this.usual.chart, {}, undefined, true);
    this.program = programOf(this.root);
    this.templates = new Map(this.program.files.map((file) => [this.shortName(file.name), file]));
    for (const [name, result] of this.usual.templates)
      this.noteReads(result, { values: {}, template: this.shortName(name) });
    // A schema may refuse defaults that a build has yet to fill in.
    if (!base && keysOf("schema").length > 0 && !this.completed({}))
      for (const key of keysOf("schema")) this.oldFaults.add(key);
    // Where they met none of its alternatives, one more that they don't meet is no new fault.
    if (base && refusalsOf(base.usual).some(({ key, isOfAlternative }) => isOfAlternative && base.oldFaults.has(key)))
      for (const { key } of refusals.filter(({ isOfAlternative }) => isOfAlternative)) this.oldFaults.add(key);
  }

  shortName(name: string): string {
    return name.slice(this.root.path.length + 1);
  }

  defaultAt(keys: Keys): Json | undefined {
    return get(this.root.values, ...keys);
  }

  /** One template. Undefined if the chart lacks it, or these values switch its subchart off. */
  run({ values, template }: Trial): RenderedTemplate | undefined {
    const only = this.templates.get(template)?.name;
    const result = only === undefined ? undefined : this.rendered(values, only).templates.get(only);
    if (result) this.noteReads(result, { values, template });
    return result;
  }

  whole(values: JsonObject): Rendering {
    const key = canonical(values);
    const rendering = isEmpty(values) ? this.usual : (this.renderings.get(key) ?? this.rendered(values));
    this.renderings.delete(key);
    this.renderings.set(key, rendering);
    if (this.renderings.size > KEPT_RENDERINGS) this.renderings.delete(this.renderings.keys().next().value as string);
    return rendering;
  }

  /** Helm renders it, and no object is the worse for it. */
  works(values: JsonObject): boolean {
    return this.failuresWith(values).length === 0 && !(this.isBase && this.passesOverNewFault(values));
  }

  /** A base that doesn't work by itself is rendered past any fault. Values that bring one of their own never worked. */
  private passesOverNewFault(values: JsonObject): boolean {
    const { chart } = this.usual;
    const mayBeBuilt = (key: string): boolean => isValuePath(key) && !chart.files.includes("values.yaml");
    return [...this.whole(values).templates.values()].some(({ excused }) =>
      [...excused.keys()].some((key) => !this.installation.excused?.has(key) && !mayBeBuilt(key)),
    );
  }

  /** What makes Helm stop, apart from old faults. */
  refusalsWith(values: JsonObject): Failure[] {
    return refusalsOf(this.whole(values)).filter(({ key }) => !this.oldFaults.has(key));
  }

  failuresWith(values: JsonObject): Failure[] {
    return uniqueBy([...this.refusalsWith(values), ...newFailures(this.usual, this.whole(values))], ({ key }) => key);
  }

  /** One of the keys changes nothing, so nobody has these values. */
  hasIdleKey(values: JsonObject): boolean {
    return leavesOf(values).some((keys) => this.works(withoutValue(values, keys)) && !this.hasEffect(values, keys));
  }

  hasEffect(values: JsonObject, keys: Keys): boolean {
    return !rendersAlike(this.whole(values), this.whole(withoutValue(values, keys)));
  }

  /** With what the chart requires besides. Undefined if that doesn't make them work. */
  completed(given: JsonObject): JsonObject | undefined {
    let values: JsonObject | undefined = given;
    for (let round = 0; values && round < MOST_REPAIRS && !this.works(values); round++) values = this.repaired(values);
    return values && this.works(values) ? values : undefined;
  }

  /** The values that switch on the subchart in which a template lies. */
  startFor(template: string): JsonObject {
    let [values, instance, above]: [JsonObject, Instance | undefined, Keys] = [{}, this.root, []];
    for (const name of subchartKeys(this.templates.get(template)?.instance ?? this.root)) {
      const dependency = instance?.chart.dependencies.find((other) => other.name === name);
      const tags = textsAt(dependency?.entry?.value, "tags").map((tag) => ["tags", tag]);
      const switches = [...(dependency ? conditionsOf(dependency) : []).map((keys) => [...above, ...keys]), ...tags];
      const off = switches.find((keys) => typeof this.defaultAt(keys) === "boolean");
      if (off && this.defaultAt(off) === false) values = withValue(values, off, true);
      [instance, above] = [instance?.subcharts.find((other) => other.name === name), [...above, name]];
    }
    return values;
  }

  private repaired(values: JsonObject): JsonObject | undefined {
    const refusals = this.refusalsWith(values);
    const [refusal] = refusals;
    const wanted = valuesReadIn(refusal?.reads.toReversed() ?? [])
      .slice(0, SUSPECTS_OF_A_STOP)
      .map(valueKeys)
      .filter((keys) => get(values, ...keys) === undefined);
    return wanted
      .flatMap((keys) =>
        samplesFor(this, keys).flatMap(({ choices }) => choices.map((value) => withValue(values, keys, value))),
      )
      .find((more) => {
        const known = refusals.map(({ key }) => key).filter((key) => key !== refusal?.key);
        return (
          !this.budget.isSpent &&
          this.refusalsWith(more).every(
            ({ key, kind }) => key !== refusal?.key && (kind === "stop" || known.includes(key)),
          )
        );
      });
  }

  /** The installation to render values as a variant of: one with the same subcharts switched on. */
  nearest(values: JsonObject): Installation {
    const { chart } = this.usual;
    const subchartsWith = (some: JsonObject): string =>
      instancesIn(instanceOf(chart, some))
        .map(({ path }) => path)
        .join();
    if (chart.dependencies.length === 0) return this.installation;
    if (this.bySubcharts.size === 0) this.bySubcharts.set(subchartsWith({}), this.installation);
    const switches = canonical(switchesOf(this).map((keys) => get(values, ...keys) ?? null));
    const subcharts = remember(this.subchartsBySwitches, switches, () => subchartsWith(values));
    return remember(this.bySubcharts, subcharts, () => this.installation.with?.({ values }) as Installation);
  }

  private rendered(values: JsonObject, only?: string): Rendering {
    const rendering = render(this.usual.chart, { ...this.usual.options, values, only }, this.nearest(values).rendering);
    this.budget.spend(rendering.steps + rendering.templates.size);
    return rendering;
  }

  private noteReads({ trace }: RenderedTemplate, context: Trial): void {
    for (const path of trace.reads)
      if (!this.firstReads.has(path) && isValuePath(path)) this.firstReads.set(path, context);
  }
}

/** Where the top chart's values hold those of a subchart. */
export const subchartKeys = ({ path }: Instance): string[] => path.split("/charts/").slice(1);

/** The values that switch subcharts on and off, which no template reads. */
export function switchesOf({ root }: Pick<Side, "root">): Keys[] {
  return instancesIn(root).flatMap((instance) =>
    instance.chart.dependencies.flatMap((dependency) => [
      ...conditionsOf(dependency).map((keys) => [...subchartKeys(instance), ...keys]),
      ...textsAt(dependency.entry?.value, "tags").map((tag) => ["tags", tag]),
    ]),
  );
}
