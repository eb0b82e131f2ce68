import { unique } from "../../data/collections.ts";
import { listed } from "../../data/words.ts";
import { chunksOf } from "../../install/helm/output.ts";
import type { RenderedTemplate } from "../../install/helm/render.ts";
import type { Manifest } from "../../install/manifest.ts";
import { siteAt, titleOf } from "../../install/manifest.ts";
import { hasMark } from "../../install/unknown.ts";
import { defineRule } from "../../model/finding.ts";
import { repeatedKeysIn } from "../../yaml/repeated-keys.ts";
import { defineCheck } from "../check.ts";
import { chartExample } from "../examples.ts";
export const keyWrittenTwice = defineRule({
  id: "helm/key-written-twice",
  level: "warning",
  title: "A chart newly renders a key twice",
  absolute: true,
  why: "Helm takes the last value. kustomize refuses the document, and so do Flux's post-renderers and Argo CD's kustomize builds.",
  fix: "Write the key once, in the template or in the helper.",
  example: chartExample(
    'templates/a.yaml: "apiVersion: v1\\nkind: ConfigMap\\nmetadata:\\n  name: widget\\ndata:\\n  a: b\\n"',
    'templates/a.yaml: "apiVersion: v1\\nkind: ConfigMap\\nmetadata:\\n  name: widget\\ndata:\\n  a: b\\n  a: c\\n"',
  ),
  nearMiss: ["a: c", "b: c"],
  task: "check-reliance",
  words: ({ keys, objects }: { keys: string[]; objects: string[] }) =>
    `${listed(keys, 4)} ${keys.length > 1 ? "are" : "is"} now written twice in ${listed(objects, 8)}.`,
  incidental: ["objects"],
});

function repeatsIn({ text, objects }: RenderedTemplate): { key: string; object: Manifest }[] {
  return chunksOf(objects.length > 0 ? text : "").flatMap((chunk) => {
    const keys = repeatedKeysIn("output.yaml", chunk.text)
      .map(({ key }) => key)
      .filter((key) => !hasMark(key));
    const object =
      keys.length > 0
        ? (objects.find(({ kind, name }) => chunk.text.includes(kind) && chunk.text.includes(name)) ?? objects[0])
        : undefined;
    // Both branches of an unknown condition are rendered, and they may well write the same key.
    return object && !object.unknownAt() ? keys.map((key) => ({ key, object })) : [];
  });
}

export const repeatedKeys = defineCheck({
  kinds: [],
  isAboutDefaults: true,
  *upgrade({ before, after }) {
    const [old, now] = [before?.rendering?.templates, after?.rendering?.templates];
    if (!after || !old || !now) return;
    const edited = [...now].filter(([name, { text }]) => old.get(name)?.text !== text);
    const found = edited.flatMap(([, template]) => repeatsIn(template));
    const known = new Set(
      (found.length > 0 ? [...old.values()] : []).flatMap(repeatsIn).map(({ key, object }) => `${object.kind} ${key}`),
    );
    const news = found.filter(({ key, object }) => !known.has(`${object.kind} ${key}`));
    if (!news[0]) return;
    const facts = {
      keys: unique(news.map(({ key }) => key)),
      objects: unique(news.map(({ object }) => titleOf(object))),
    };
    yield keyWrittenTwice.at({ subject: { name: after.name }, place: siteAt(news[0].object).place }, facts);
  },
});
