import { missingFrom } from "../../data/collections.ts";
import { instancesIn } from "../../install/helm/instances.ts";
import type { RenderedTemplate } from "../../install/helm/render.ts";
import { inputsAbove } from "../../install/helm/template/trace.ts";
import type { Charts } from "./charts.ts";
import { valuePath, withoutValue } from "./keys.ts";
import type { Break } from "./proof.ts";

// A helper of a library that isn't at hand may use a value that the chart's own templates no longer print.

const callsIn = ({ trace }: RenderedTemplate): string[] =>
  trace.absentCalls.map(({ name, argument }) => `${name} ${argument}`);

/** The value is an argument of such a helper, or a new call of one takes the place where the base read it. */
export function mayReachAbsentHelper({ base, head }: Charts, { keys, values, failure }: Break): boolean {
  if (failure || instancesIn(head.root).every(({ missing }) => missing.length === 0)) return false;
  const calling = [...head.whole(values).templates].filter(([, { trace }]) => trace.absentCalls.length > 0);
  return calling.some(([name, now]) => {
    const template = head.shortName(name);
    const without = head.run({ values: withoutValue(values, keys), template });
    if (missingFrom(without ? callsIn(without) : [], callsIn(now)).length > 0) return true;
    const old = base.run({ values, template })?.trace;
    const known = old?.absentCalls.map((call) => call.name) ?? [];
    return (
      old?.dependsOn(valuePath(keys), inputsAbove(valuePath(keys))) === true &&
      now.trace.absentCalls.some((call) => call.seesContext && !known.includes(call.name))
    );
  });
}
