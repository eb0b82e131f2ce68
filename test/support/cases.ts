import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { remember } from "../../src/data/cache.ts";
import { check } from "../../src/index.ts";
import { compare } from "./manifests.ts";
import { folderWith, GIT_ENVIRONMENT, ROOT } from "./repository.ts";

export const AREAS = readdirSync(join(ROOT, "test/cases")).filter((name) => !name.endsWith(".md"));

const known = new Map();

/** Each case, with `head` as a whole tree. */
export const casesIn = (area) => remember(known, area, () => readCases(area));

function readCases(area) {
  return readdirSync(join(ROOT, "test/cases", area)).map((file) => {
    const spec = load(readFileSync(join(ROOT, "test/cases", area, file), "utf8"));
    const head = Object.entries({ ...spec.base, ...spec.head }).filter(([, text]) => text !== null);
    return { ...spec, name: file.replace(".yaml", ""), base: spec.base ?? {}, head: Object.fromEntries(head) };
  });
}

/** The releases and the base on `main`, and the head on `change`, in a bare repository. */
export function repositoryOf({ released = [], base, baseTag, baseMessage, head, message }) {
  const commits = [
    ...released,
    { files: base, tag: baseTag, message: baseMessage },
    { files: head, branch: "change", message },
  ];
  const stream = commits.flatMap(({ files, tag, branch = "main", message = "" }, index) => [
    `commit refs/heads/${branch}\nmark :${index + 1}\ncommitter Test <test@example.com> ${1_700_000_000 + index} +0000\n`,
    `data ${Buffer.byteLength(message)}\n${message}\n`,
    index > 0 ? `from :${index}\ndeleteall\n` : "",
    ...Object.entries(files).map(([path, text]) => `M 644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`),
    tag ? `reset refs/tags/${tag}\nfrom :${index + 1}\n` : "",
  ]);
  // This is all that git init would write, and starting it takes longer than most cases.
  const repo = folderWith({
    HEAD: "ref: refs/heads/change\n",
    config: "[core]\nbare = true\n",
    "objects/.keep": "",
    "refs/.keep": "",
  });
  execFileSync("git", ["-C", repo, "fast-import", "--quiet"], { input: stream.join(""), env: GIT_ENVIRONMENT });
  return repo;
}

/** Git is only needed where tags are, and is much slower. */
export function reportOnCase(spec) {
  const { released, baseTag, mode, message, approved } = spec;
  const charts = spec.charts && [join(folderWith(spec.head), spec.charts)];
  if (!(released || baseTag || mode || message || approved || spec.objects))
    return compare(spec.base, spec.head, { charts });
  const objects = spec.objects && [join(folderWith(spec.head), spec.objects)];
  return check({
    repo: repositoryOf(spec),
    head: "change",
    approved,
    objects,
    charts,
    ...(mode ? { mode } : { base: "main" }),
  });
}

export const caseNamed = (area, name) => casesIn(area).find((spec) => spec.name === name);
