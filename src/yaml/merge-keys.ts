// In YAML a mapping's own keys win over those of `<<`. kubectl and Helm apply `<<` where it stands, over the keys before it.

import { defineMappingTag, defineScalarTag, mapTag, mergeTag, type TagDefinition } from "js-yaml";

/** Tells one `<<` from the next. */
let mergeKeysRead = 0;
const lastMerges = new WeakMap<object, { readonly number: number; readonly keys: Set<string> }>();

/** The loader only asks this while it merges. Within one list of mappings, the first that has a key wins. */
function isSetByThisMerge(mapping: object, key: unknown): boolean {
  const last = lastMerges.get(mapping);
  const merge = last?.number === mergeKeysRead ? last : { number: mergeKeysRead, keys: new Set<string>() };
  lastMerges.set(mapping, merge);
  return merge.keys.size === merge.keys.add(String(key)).size;
}

export const MERGES_IN_ORDER: readonly TagDefinition[] = [
  defineMappingTag(mapTag.tagName, { ...mapTag, has: isSetByThisMerge }),
  defineScalarTag(mergeTag.tagName, {
    ...mergeTag,
    resolve(...scalar) {
      mergeKeysRead++;
      return mergeTag.resolve(...scalar);
    },
  }),
];
