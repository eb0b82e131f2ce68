import { gzipSync } from "node:zlib";
import type { Rendering } from "../../install/helm/render.ts";
import { defineRule } from "../../model/finding.ts";
import { inside } from "../../tree/paths.ts";
import { readIfAble } from "../../tree/tree.ts";
import { defineCheck } from "../check.ts";
import { chartExample } from "../examples.ts";

export const releaseTooLarge = defineRule({
  id: "helm/release-too-large",
  level: "blocker",
  title: "A release outgrows its Secret",
  absolute: true,
  why: "Helm keeps each release in a Secret, which holds 1 MiB: the chart's own files and the manifests, compressed.",
  fix: "List what the templates don't need in .helmignore, or move large files to a subchart, whose files aren't stored.",
  example: chartExample("values.yaml: {}", "files/data.txt: $1_MB_OF_NOISE"),
  nearMiss: ["{files/", "{.helmignore: files, files/"],
  task: "internal",
  words: (_facts: { kibibytes: number }, at) =>
    `A release of the chart ${at.name} no longer fits the 1 MiB of its Secret.`,
  incidental: ["kibibytes"],
});

const SECRET_BYTES = 2 ** 20;
/** Go's gzip and Node's differ by less than this. */
const MARGIN = 1.01;

/** The size of the release as Helm stores it. Helm's JSON has each file in base64, and the Secret its gzip in base64 again. */
function storedSize({ chart, templates }: Rendering, level: number): number {
  const { tree, folder, files, values } = chart;
  const paths = files
    .map((path) => inside(folder, path))
    .filter((path) => path !== chart.metadata.file && path !== values.file);
  tree.preload(paths);
  const contents = paths.map((path) => {
    const text = readIfAble(tree, path) ?? "";
    return Buffer.from((text.includes("\ufffd") ? tree.bytes(path) : undefined) ?? text).toString("base64");
  });
  const json = JSON.stringify([contents, values.value, [...templates.values()].map(({ text }) => text)]);
  return json.length * 1.34 < SECRET_BYTES ? 0 : (gzipSync(json, { level }).length * 4) / 3;
}

export const releaseSize = defineCheck({
  kinds: [],
  isAboutDefaults: true,
  *upgrade({ before, after }) {
    // The quickest compression gives an upper bound.
    if (!after?.rendering || storedSize(after.rendering, 1) <= SECRET_BYTES) return;
    const size = storedSize(after.rendering, 9);
    if (size <= SECRET_BYTES * MARGIN || (before?.rendering && storedSize(before.rendering, 9) > SECRET_BYTES * MARGIN))
      return;
    const site = { subject: { name: after.name }, place: after.rendering.chart.metadata.place("name") };
    yield releaseTooLarge.at(site, { kibibytes: Math.round(size / 1024) });
  },
});
