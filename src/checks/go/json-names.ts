// A field's JSON name leaves the Go type, and the CRD that is generated from it still has it.

import { uniqueBy } from "../../data/collections.ts";
import { snapshotVersionOf } from "../../data/conventions.ts";
import { mentionFinder } from "../../data/mentions.ts";
import type { Step } from "../../data/path.ts";
import { dotted } from "../../data/path.ts";
import { lostJsonNames } from "../../go/files.ts";
import type { Declared } from "../../go/follow.ts";
import { follow, rootsOf } from "../../go/follow.ts";
import type { GoCode } from "../../go/module.ts";
import { isInPublishedBundle } from "../../install/bundle/layout.ts";
import { manifestsOf } from "../../install/manifest.ts";
import type { Crd } from "../../kubernetes/crd.ts";
import { crdsAmong, declaresCrd } from "../../kubernetes/crd.ts";
import type { Outcome } from "../../model/comparison.ts";
import type { Finding } from "../../model/finding.ts";
import { childrenOf } from "../../schema/children.ts";
import type { Schema } from "../../schema/schema.ts";
import { readDocuments } from "../../yaml/document.ts";
import type { Touched } from "../check.ts";
import { defineCheck } from "../check.ts";
import { isGoAsked } from "./compare.ts";
import * as rules from "./rules.ts";

function* waysTo(schema: Schema, names: ReadonlySet<string>, steps: readonly Step[] = []): Iterable<readonly Step[]> {
  for (const [step, child] of childrenOf(schema)) {
    if (typeof step === "string" && names.has(step)) yield [...steps, step];
    yield* waysTo(child, names, [...steps, step]);
  }
}

function* staleFields(
  crd: Crd,
  names: ReadonlySet<string>,
  files: readonly string[],
  base: GoCode,
  head: GoCode,
): Iterable<Finding> {
  for (const version of crd.versions.filter(({ served }) => served)) {
    const [[oldRoot], [root]] = [base, head].map((code) => rootsOf(code, crd.group, crd.kind, version.name)) as [
      Declared[],
      Declared[],
    ];
    for (const steps of oldRoot && root ? waysTo(version.schema(), names) : []) {
      const old = follow(base, oldRoot as Declared, steps)[steps.length]?.declarations[0];
      const reached = old && files.includes(old.file) ? follow(head, root as Declared, steps) : [];
      const holder = reached.length === steps.length ? reached.at(-1) : undefined;
      // A struct of another module, if it is inlined, may have the field now.
      const isOpen = ({ type, file, field }: Declared): boolean =>
        type.is === "name" &&
        type.qualifier !== undefined &&
        head.scopeOf(file, type.qualifier).length === 0 &&
        field?.json === undefined &&
        !type.name.endsWith("Meta");
      if (!old || !holder || holder.fields.length === 0 || holder.declarations.some(isOpen)) continue;
      const successor = holder.fields.find(({ name }) => name === old.name);
      const { file, line, text } = successor ?? old;
      const site = {
        subject: { name: crd.name, version: version.name },
        kind: crd.kind,
        path: dotted(steps),
        place: () => ({ file, line, quote: text }),
        gone: !successor,
      };
      yield rules.jsonNameLeft.at(site, { now: successor?.field?.json });
    }
  }
}

function staleJsonNames({ change }: Touched): Outcome[] {
  const { goCodeOf, base, head, changed, isManifest } = change;
  const files = goCodeOf && isGoAsked(change) ? change.changedGo().jsonNames : [];
  if (!goCodeOf || files.length === 0) return [];
  const [before, after] = [goCodeOf(base), goCodeOf(head)];
  const names = new Set(files.flatMap((file) => lostJsonNames(before.textOf(file), after.textOf(file))));
  const mentions = mentionFinder([...names]);
  const hasField = (text: string): boolean => declaresCrd(text) && mentions(text);
  const candidates = head
    .paths()
    .filter((path) => isManifest(path) && snapshotVersionOf(path) === undefined && !isInPublishedBundle(head, path));
  const crdsIn = (some: readonly string[]): Crd[] =>
    crdsAmong(
      manifestsOf(
        head.search(some, declaresCrd).flatMap((file) => readDocuments(head, file, { only: declaresCrd }).documents),
      ),
    );
  // Where any copy was generated anew, the comparison of CRDs speaks.
  const regenerated = new Set(
    change.focus ? [] : crdsIn(changed.filter((file) => candidates.includes(file))).map(({ name }) => name),
  );
  const crds = uniqueBy(crdsIn(head.search(candidates, hasField)), ({ name }) => name).filter(
    ({ name }) => !regenerated.has(name),
  );
  return crds.map((crd) => {
    const findings = [...staleFields(crd, names, files, before, after)];
    return { findings, checked: findings.length > 0 ? [{ kind: "crd", name: crd.name, file: crd.document.file }] : [] };
  });
}

export const jsonNames = defineCheck({ kinds: [], otherFiles: staleJsonNames });
