import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { check } from "../../src/index.ts";
import { compare } from "./manifests.ts";
import { folderWith, GIT_ENVIRONMENT, git, ROOT } from "./repository.ts";

export const AREAS = readdirSync(join(ROOT, "test/cases")).filter((name) => !name.endsWith(".md"));

/** Each case, with `head` as a whole tree. */
export function casesIn(area) {
  return readdirSync(join(ROOT, "test/cases", area)).map((file) => {
    const spec = load(readFileSync(join(ROOT, "test/cases", area, file), "utf8"));
    const head = Object.entries({ ...spec.base, ...spec.head }).filter(([, text]) => text !== null);
    return { ...spec, name: file.replace(".yaml", ""), base: spec.base ?? {}, head: Object.fromEntries(head) };
  });
}

/** The releases and the base on `main`, and the head on `change`, in a bare repository. */
export function repositoryOf({ released = [], base, baseTag, head }) {
  const commits = [...released, { files: base, tag: baseTag }, { files: head, branch: "change" }];
  const stream = commits.flatMap(({ files, tag, branch = "main" }, index) => [
    `commit refs/heads/${branch}\nmark :${index + 1}\ncommitter Test <test@example.com> ${1_700_000_000 + index} +0000\ndata 0\n`,
    index > 0 ? `from :${index}\ndeleteall\n` : "",
    ...Object.entries(files).map(([path, text]) => `M 644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`),
    tag ? `reset refs/tags/${tag}\nfrom :${index + 1}\n` : "",
  ]);
  const repo = folderWith();
  git(repo, "init", "--quiet", "--bare", "--template=", "--initial-branch=change");
  execFileSync("git", ["-C", repo, "fast-import", "--quiet"], { input: stream.join(""), env: GIT_ENVIRONMENT });
  return repo;
}

/** Git is only needed where tags are, and is much slower. */
export function reportOnCase(spec) {
  if (!spec.released && !spec.baseTag && !spec.mode) return compare(spec.base, spec.head);
  return check({ repo: repositoryOf(spec), head: "change", ...(spec.mode ? { mode: spec.mode } : { base: "main" }) });
}

export const caseNamed = (area, name) => casesIn(area).find((spec) => spec.name === name);
