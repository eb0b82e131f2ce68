import { type Copy, copiesIn } from "../checks/copies/copies.ts";
import { groupBy, missingFrom, unique, uniqueBy } from "../data/collections.ts";
import { equal, get, textAt } from "../data/json.ts";
import { CHART_FILE, chartFolderOf } from "../install/helm/layout.ts";
import { kustomizationsIn } from "../install/kustomize/kustomization.ts";
import { mentionsCrd, sameSpec } from "../kubernetes/crd.ts";
import { titleOf } from "../kubernetes/manifests.ts";
import { type Review, uncheckedFrom } from "../model/comparison.ts";
import type { Finding } from "../model/rule.ts";
import { isDataFile, nameOf } from "../tree/paths.ts";
import { readIfAble, type Tree } from "../tree/tree.ts";
import { type Document, type Fault, readDocuments } from "../yaml/document.ts";
import { isIllustration, narrowedCharts, selectorChanges, unavailableApis } from "./built-ins.ts";
import { compareShippedCrds } from "./crds.ts";
import {
  type Claims,
  DECLARES_CRD,
  type Helm,
  type Inventory,
  isBrokenCrd,
  type Manifest,
  readerOf,
} from "./inventory.ts";
import { scopeOf } from "./scope.ts";

/** The template engine is loaded only for repositories that have templates. */
async function helmIfNeeded({ base, head, changed, isManifest }: Review): Promise<Helm | undefined> {
  const hasTemplates = (tree: Tree): boolean =>
    tree.paths().some((path) => nameOf(path) === CHART_FILE) ||
    changed.some((path) => isManifest(path) && /\{\{[-\s.]/.test(readIfAble(tree, path) ?? ""));
  return hasTemplates(head) || hasTemplates(base) ? import("../install/helm/render.ts") : undefined;
}

/** A broken CRD always matters. Another broken manifest does unless it is a template or an illustration. */
function matters({ base, head }: Review, { error, text }: Fault): boolean {
  const isTemplate =
    /\{\{|\$[{(]|<[\w -]+>|^\s*\.\.\.\s*$/m.test(text) || chartFolderOf(head, error.file) !== undefined;
  const isManifest = /^(\{\s*| {0,4}")?"?apiVersion"?:/m.test(text) && /\bkind"?:/.test(text);
  const heldCrd =
    isDataFile(error.file) && [base, head].some((tree) => DECLARES_CRD.test(readIfAble(tree, error.file) ?? ""));
  if (text === "") return isDataFile(error.file) && chartFolderOf(head, error.file) === undefined ? true : heldCrd;
  return isBrokenCrd(text) || (heldCrd && !isTemplate) || (isManifest && !isTemplate && !isIllustration(error.file));
}

function changedCrdNames(before: ReadonlyMap<string, Copy[]>, after: ReadonlyMap<string, Copy[]>): string[] {
  const same = (a: Copy, b: Copy | undefined): boolean =>
    a.file === b?.file &&
    equal({ ...a.route }, { ...b.route }) &&
    (equal(a.document.value, b.document.value) || (sameSpec(a.crd, b.crd) && a.file.endsWith(".tgz")));
  return unique([...before.keys(), ...after.keys()]).filter((name) => {
    const [bases = [], heads = []] = [before.get(name), after.get(name)];
    return bases.length !== heads.length || !bases.every((copy, index) => same(copy, heads[index]));
  });
}

function noteWhatChanged(review: Review, before: Inventory, after: Inventory): void {
  const keyOf = ({ document, owner }: Manifest): string => `${owner?.name} ${titleOf(document)}`;
  const shipped = ({ manifests }: Inventory): Manifest[] =>
    manifests.filter(
      ({ document }) =>
        get(document.value, "apiVersion") &&
        get(document.value, "metadata") &&
        (!isIllustration(document.file) ||
          mentionsCrd(JSON.stringify([get(document.value, "apiVersion"), get(document.value, "kind")]))),
    );
  const [old, now] = [shipped(before), shipped(after)];
  const differing = (these: Manifest[], those: Manifest[]): Manifest[] => {
    const namesakes = groupBy(those, keyOf);
    return these.filter(
      (manifest) =>
        !namesakes.get(keyOf(manifest))?.some(({ document }) => equal(document.value, manifest.document.value)),
    );
  };
  const changed = differing(now, old);
  review.hasChanges ||= changed.length > 0 || missingFrom(now.map(keyOf), old.map(keyOf)).length > 0;
  review.touched.push(
    ...uniqueBy(
      changed.flatMap(({ owner }) => owner ?? []),
      ({ kind, name }) => kind + name,
    ),
  );
}

/** Compares everything that is installed from the repository as it stands: plain manifests, charts and kustomizations. */
export async function compareShipped(review: Review, claims: Claims): Promise<Finding[]> {
  const { base, head, onlyCrds } = review;
  const helm = await helmIfNeeded(review);
  const scope = scopeOf(review);
  const [baseReader, headReader] = [readerOf(review, base, claims, helm), readerOf(review, head, claims, helm)];
  const isWanted = (file: string, text: string): boolean =>
    (!onlyCrds || !DECLARES_CRD.test(text) || [...onlyCrds].some((name) => text.includes(name))) &&
    scope.differs(file, text);
  const [before, after] = [baseReader.read(scope.files, isWanted), headReader.read(scope.files, isWanted)];
  noteWhatChanged(review, before, after);
  review.notices.push(...after.notices);
  const faults = [before, after].map((inventory) => inventory.faults.filter((fault) => matters(review, fault))) as [
    Fault[],
    Fault[],
  ];
  const isOld = ({ error }: Fault): boolean =>
    !review.changed.includes(error.file) &&
    faults[0].some((old) => old.error.message === error.message) &&
    chartFolderOf(head, error.file) === undefined;
  review.unchecked.push(
    ...faults[1]
      .filter((fault) => !isOld(fault) || DECLARES_CRD.test(fault.text))
      .map(({ error }) => uncheckedFrom(error)),
  );
  // Only CRDs are compared with the base, so a change that mends another manifest has nothing unchecked.
  const lostInBase = faults[0].filter(
    ({ text, error }) =>
      (text === "" || DECLARES_CRD.test(text)) &&
      head.id(error.file) &&
      !faults[1].some((now) => now.error.file === error.file),
  );
  review.unchecked.push(...lostInBase.map(({ error }) => uncheckedFrom(error, true)));

  const findings = [
    ...selectorChanges(review, before.manifests, after.manifests),
    ...unavailableApis(review, before.manifests, after.manifests, helm),
    ...narrowedCharts(review, helm),
  ];
  const [changedBefore, changedAfter] = [copiesIn(before.manifests), copiesIn(after.manifests)];
  const names = changedCrdNames(changedBefore, changedAfter).filter((name) => !onlyCrds || onlyCrds.has(name));
  if (names.length === 0) return findings;

  // Only now are unchanged files read: for the changed CRDs' other copies, and for samples of them.
  const groups = unique(names.flatMap((name) => changedBefore.get(name)?.map(({ crd }) => `${crd.group}/`) ?? []));
  const holdsCopy = (text: string): boolean => names.some((name) => text.includes(name)) && mentionsCrd(text);
  const holdsSample = (text: string): boolean =>
    !DECLARES_CRD.test(text) && groups.some((group) => text.includes(group));
  const candidates = head.paths().filter((path) => review.isManifest(path) && !claims.isPublished(head, path));
  const found = head.search(candidates, (text) => holdsCopy(text) || holdsSample(text));
  const files = unique([...scope.files, ...head.search(found, holdsCopy)]);
  const [bases, heads] = [baseReader, headReader].map((reader) =>
    copiesIn(reader.read(files, (_file, text) => holdsCopy(text)).manifests),
  );
  const samplesIn = (tree: Tree, paths: readonly string[]): Document[] =>
    tree.search(paths, holdsSample).flatMap((file) => readDocuments(tree, file, { only: holdsSample }).documents);
  const samples = uniqueBy(
    [...samplesIn(base, review.changed.filter(review.isManifest)), ...samplesIn(head, found)],
    (sample) => `${sample.file} ${textAt(sample.value, "apiVersion")} ${titleOf(sample)}`,
  );

  const broken = faults.flat().map(({ error }) => error.file);
  const isObscured = ({ file, route }: Copy): boolean =>
    broken.some(
      (other) =>
        other === file ||
        (route.by === "chart" && !/templates\/.*\.ya?ml$|crds\//.test(other) && other.startsWith(route.folder)) ||
        (route.by === "kustomization" &&
          [base, head].some(
            (tree) => kustomizationsIn(tree).all.has(other) && kustomizationsIn(tree).inputsOf(route.root).has(other),
          )),
    );
  const sides = {
    base: bases ?? new Map(),
    head: heads ?? new Map(),
    names,
    isObscured,
    objects: [...review.objects, ...samples],
  };
  return [...findings, ...compareShippedCrds(review, sides)];
}
