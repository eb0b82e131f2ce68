import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { commit, git, ROOT, repositoryWith } from "./repository.ts";

export const AREAS = readdirSync(join(ROOT, "test/cases")).filter((name) => !name.endsWith(".md"));

/** Each case, with `head` as a whole tree. */
export function casesIn(area) {
  return readdirSync(join(ROOT, "test/cases", area)).map((file) => {
    const spec = parse(readFileSync(join(ROOT, "test/cases", area, file), "utf8"));
    const head = Object.entries({ ...spec.base, ...spec.head }).filter(([, text]) => text !== null);
    return { ...spec, name: file.replace(".yaml", ""), base: spec.base ?? {}, head: Object.fromEntries(head) };
  });
}

/** The releases and the base on `main`, and the head on `change`. */
export function repositoryOf({ released = [], base, baseTag, head }) {
  const [first, ...rest] = [...released, { files: base, tag: baseTag }, { files: head }];
  const repo = repositoryWith(first.files, first.tag);
  let previous = first.files;
  for (const { files, tag } of rest) {
    if (files === head) git(repo, "checkout", "--quiet", "-b", "change");
    commit(repo, { ...Object.fromEntries(Object.keys(previous).map((path) => [path, null])), ...files }, tag);
    previous = files;
  }
  return repo;
}
