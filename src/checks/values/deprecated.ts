// Whether the base told its users that a value is on its way out.

import { saysItIsGoing } from "../../data/deprecation.ts";
import type { DataPath, JsonObject } from "../../data/json.ts";
import { differences, get, leavesOf, textAt } from "../../data/json.ts";
import { dotted, ITEM } from "../../data/path.ts";
import type { Chart } from "../../install/helm/chart.ts";
import { chartFolderOf } from "../../install/helm/layout.ts";
import { objectsIn } from "../../install/helm/render.ts";
import type { Installation } from "../../install/installation.ts";
import type { Manifest } from "../../install/manifest.ts";
import { objectKey } from "../../install/manifest.ts";
import { CRD_KIND, crdsAmong, versionNamed } from "../../kubernetes/crd.ts";
import { childAt } from "../../schema/children.ts";
import { type Schema, schemaOf } from "../../schema/schema.ts";
import { readIfAble } from "../../tree/tree.ts";
import { isMarkedInTable } from "../deprecation-tables.ts";
import type { Keys } from "./keys.ts";
import { withoutValue } from "./keys.ts";
import { declaredAt } from "./schema-nodes.ts";
import type { Side } from "./side.ts";

/** The comment lines right above a key, and the comment beside it, without the marks of documentation tools. */
function commentOn(chart: Chart, keys: Keys): string {
  const { file, line, exact } = chart.values.place(...keys)();
  const lines = exact === false ? [] : (readIfAble(chart.tree, file) ?? "").split("\n").slice(0, line);
  const above = lines.slice(lines.slice(0, -1).findLastIndex((text) => !text.trimStart().startsWith("#")) + 1, -1);
  const beside = /\s(#.*)/.exec(lines.at(-1) ?? "")?.[1] ?? "";
  const isOfOtherKey = (text: string): boolean => (/@param\s+(\S+)/.exec(text)?.[1] ?? dotted(keys)) !== dotted(keys);
  return [...above, beside]
    .filter((text) => !isOfOtherKey(text))
    .map((text) => text.replace(/^\s*#+\s*(--|@param\s+\S+(\s+\[\w+\])?|@)?\s*/, ""))
    .join("\n");
}

function isMarked({ usual: { chart }, root }: Side, keys: Keys): boolean {
  const name = keys.at(-1) ?? "";
  const isInSchema = declaredAt(root, keys).some(
    (node) => node.deprecated === true || saysItIsGoing(textAt(node, "description") ?? "", name),
  );
  const isOwnPage = (page: string): boolean => (chartFolderOf(chart.tree, page) ?? chart.folder) === chart.folder;
  return (
    isInSchema || saysItIsGoing(commentOn(chart, keys), name) || isMarkedInTable(chart.tree, dotted(keys), isOwnPage)
  );
}

function isGoingField(installation: Installation, object: Manifest, path: DataPath): boolean {
  const crd = crdsAmong(installation.allOf(CRD_KIND)).find(({ kind }) => kind === object.kind);
  let schema: Schema | undefined = crd && schemaOf(versionNamed(crd, object.apiVersion.split("/")[1])?.declared);
  return path.some((key, depth) => {
    schema = childAt(schema, typeof key === "number" ? ITEM : key);
    return depth > 0 && saysItIsGoing(textAt(schema?.raw, "description") ?? "", String(key));
  });
}

/** All that the value changes are fields of custom resources that the chart's own CRDs mark. */
function onlyFeedsGoingFields(base: Side, values: JsonObject, keys: Keys): boolean {
  const [set = [], unset = []] = [values, withoutValue(values, keys)].map((some) => objectsIn(base.whole(some)));
  const others = new Map(unset.map((object) => [objectKey(object), object]));
  const changed = set.flatMap((object) => {
    const paths = differences(others.get(objectKey(object))?.value, object.value, true);
    return paths.flatMap((path) =>
      leavesOf(get(object.value, ...path), path.map(String)).map((leaf) => ({
        object,
        path: [...path, ...leaf.slice(path.length)],
      })),
    );
  });
  return (
    set.length === unset.length &&
    changed.length > 0 &&
    changed.every(({ object, path }) => isGoingField(base.installation, object, path))
  );
}

/** `values` set the key, and work with the base. */
export function wasValueGoing(base: Side, keys: Keys, values: JsonObject): boolean {
  const isSet = keys.length > 0 && get(values, ...keys) !== undefined;
  return (
    isSet &&
    (keys.some((_, depth) => isMarked(base, keys.slice(0, depth + 1))) || onlyFeedsGoingFields(base, values, keys))
  );
}
