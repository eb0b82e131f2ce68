// Before an upgrade, OLM v1 compares CRDs keyword by keyword, and refuses each change that it has no rule for.

import { compareCrds } from "../../checks/crd/definitions.ts";
import { keyed, unique } from "../../data/collections.ts";
import { equal } from "../../data/json.ts";
import type { Step } from "../../data/path.ts";
import { dotted, keywordsOf } from "../../data/path.ts";
import type { BundleContents } from "../../install/bundle/bundle.ts";
import { crdsOf } from "../../install/bundle/bundle.ts";
import { versionNamed } from "../../kubernetes/crd.ts";
import type { Finding } from "../../model/finding.ts";
import { isHarmful } from "../../model/rule.ts";
import { childAt, childrenOf } from "../../schema/children.ts";
import { type Schema, schemaOf } from "../../schema/schema.ts";
import { preflightRefuses } from "./rules.ts";

/** It has a rule for each of these, which lets through what loosens the schema. */
const UNDERSTOOD = new Set(
  `description properties items additionalProperties type required enum minimum maximum minLength maxLength minItems maxItems
  minProperties maxProperties`.split(/\s+/),
);

interface KeywordChange {
  readonly steps: readonly Step[];
  readonly keyword: string;
}

function* unhandledChanges(base: Schema, head: Schema, steps: readonly Step[]): Iterable<KeywordChange> {
  if (base.raw === head.raw) return;
  const keywords = unique([...Object.keys(head.raw), ...Object.keys(base.raw)]).filter((name) => !UNDERSTOOD.has(name));
  const keyword = keywords.find((name) => !equal(base.raw[name], head.raw[name]));
  if (keyword) yield { steps, keyword };
  for (const [step, old] of childrenOf(base)) {
    const now = childAt(head, step);
    if (now) yield* unhandledChanges(old, now, [...steps, step]);
  }
}

/** One note for each CRD. What is a break has a finding of its own, and is left out. */
export function* preflightRefusals(from: BundleContents, to: BundleContents): Iterable<Finding> {
  const before = keyed(crdsOf(from));
  for (const crd of crdsOf(to)) {
    const old = before.get(crd.name);
    if (!old || old.document.value === crd.document.value) continue;
    const changes = crd.versions.flatMap((version) => {
      const former = versionNamed(old, version.name);
      const found = former ? [...unhandledChanges(schemaOf(former.declared), schemaOf(version.declared), [])] : [];
      return found.map((change) => ({ ...change, version }));
    });
    const harmed = changes.length > 0 ? compareCrds(old, crd).filter(({ level }) => isHarmful(level)) : [];
    const [first] = harmed.length === 0 ? changes : [];
    if (!first) continue;
    const { version, steps, keyword } = first;
    const place = crd.document.place(...version.schemaAt, ...steps.flatMap(keywordsOf), keyword);
    const site = {
      subject: { name: crd.name, version: version.name },
      kind: crd.kind,
      path: dotted(steps) || undefined,
      place,
    };
    yield preflightRefuses.at(site, { keyword, more: changes.length - 1 });
  }
}
