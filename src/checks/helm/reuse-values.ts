import { type DataPath, differences, equal, get } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import { defineRule } from "../../model/finding.ts";
import type { Refusing } from "../../model/rule.ts";
import { defineCheck } from "../check.ts";
import { chartExample } from "../examples.ts";
import { newFailures } from "../values/failures.ts";
import { valuePath } from "../values/keys.ts";

export const reusedValuesFail = defineRule({
  id: "helm/reused-values-fail",
  level: "warning",
  title: "An upgrade with --reuse-values fails",
  why: "helm upgrade --reuse-values keeps the old chart's defaults, so values that are new in values.yaml aren't there.",
  fix: "Read the new value with a fallback, as in (.Values.parent).key | default 1, or tell users to pass --reset-then-reuse-values.",
  example: chartExample(
    "values.yaml: {}",
    "values.yaml: {tracing: {enabled: false}}, templates/a.yaml: '{{ if .Values.tracing.enabled }}{{ end }}'",
  ),
  nearMiss: [".Values.tracing.enabled", "(.Values.tracing).enabled"],
  task: "check-reliance",
  findsOnlyFirst: true,
  spans: "objects",
  perPlace: ["reason"],
  words: ({ reason }: Refusing, at) =>
    `With --reuse-values, ${at.path ? `the new value ${at.path} isn't set` : "the old defaults stay"}, and ${reason}.`,
  forUsers: () => "helm upgrade fails with --reuse-values. Pass --reset-then-reuse-values in its place.",
});

export const reuseValues = defineCheck({
  kinds: [],
  isAboutDefaults: true,
  *upgrade({ before, after }) {
    const [old, now] = [before?.rendering, after?.rendering];
    if (!after?.with || !old || !now || before?.isRenderedByOperator) return;
    const missing = differences(old.root.values, now.root.values).filter(
      (path) => get(old.root.values, ...path) === undefined,
    );
    const reused = equal(old.root.values, now.root.values)
      ? undefined
      : after.with({ defaults: old.root.values }).rendering;
    const [failure] = reused ? newFailures(now, reused) : [];
    if (!failure) return;
    const isRead = (path: DataPath): boolean => failure.reads.includes(valuePath(path));
    const [unset] = missing
      .filter(isRead)
      .sort((a, b) => failure.reads.lastIndexOf(valuePath(b)) - failure.reads.lastIndexOf(valuePath(a)));
    const site = { subject: { name: after.name }, path: unset && dotted(unset), place: failure.place };
    yield reusedValuesFail.at(site, { reason: failure.reason });
  },
});
