import { uniqueBy } from "../data/collections.ts";
import { Refused } from "../data/errors.ts";
import type { Gap } from "../install/gap.ts";
import { installationOf, type Upgrade } from "../install/upgrade.ts";
import { defineRule } from "../model/finding.ts";
import type { Refusing } from "../model/rule.ts";
import { nameOf } from "../tree/paths.ts";
import { defineCheck } from "./check.ts";
import { chartExample, filesExample } from "./examples.ts";

export const chartRefused = defineRule({
  id: "helm/chart-does-not-render",
  level: "blocker",
  title: "The chart doesn't render",
  absolute: true,
  why: "Helm stops at this, so the chart can't be installed or upgraded to.",
  fix: "Correct the chart, and try it with helm template.",
  example: chartExample("templates/a.yaml: {$deployment: {}}", "templates/a.yaml: '{{ qoute .Values.name }}'"),
  nearMiss: [" qoute .Values.name ", "/* qoute .Values.name */"],
  task: "internal",
  words: ({ file, reason, hint }: { file: string; hint?: string | undefined } & Refusing, at) =>
    `The chart ${at.name} doesn't render: in ${file}, ${reason}${hint ? `, since ${hint}` : ""}.`,
  incidental: ["hint"],
  hidesInstallation: true,
});
export const buildRefused = defineRule({
  id: "kustomize/does-not-build",
  level: "blocker",
  title: "A kustomization doesn't build",
  absolute: true,
  why: "kustomize stops at this, so nothing can be installed from it.",
  fix: "Correct the kustomization, and try it with kustomize build.",
  example: filesExample("kustomization.yaml: {resources: [a.yaml]}, a.yaml: {$deployment: {}}", "a.yaml: null"),
  nearMiss: ["null", "null, kustomization.yaml: {resources: []}"],
  task: "internal",
  spans: "objects",
  hidesInstallation: true,
  words: ({ file, reason }: { file: string } & Refusing) => `${file} doesn't build: ${reason}.`,
});

/** What Helm or kustomize stops at in the head. Where it stopped in the base as well, the change isn't to blame. */
export function newRefusals({ before, after }: Upgrade): Gap[] {
  if (after?.whyBlameless) return [];
  const isRefusal = ({ error }: Gap): boolean => error instanceof Refused;
  const known = before?.gaps.filter(isRefusal) ?? [];
  // Whatever supplies the base's missing parts may supply new ones too, but it mends no template's syntax.
  const certain = before?.excused?.size ? after?.rendering?.gaps : after?.gaps;
  const isNew = (gap: Gap): boolean => !known.some(({ hides }) => hides === undefined || hides === gap.hides);
  return certain?.filter((gap) => isRefusal(gap) && isNew(gap)) ?? [];
}

export const rendering = defineCheck({
  kinds: [],
  *upgrade(upgrade) {
    const { name, kind } = installationOf(upgrade);
    for (const { error, hides } of uniqueBy(newRefusals(upgrade), (gap) => `${gap.error.file} ${gap.error.line}`)) {
      const { file, line, message } = error;
      const site = { subject: { name }, place: () => ({ file, line }) };
      if (kind === "chart")
        yield chartRefused.at(
          site,
          { file: nameOf(hides ?? file), reason: message, hint: error.hint },
          {
            values: {},
          },
        );
      else yield buildRefused.at(site, { file, reason: message });
    }
  },
});
