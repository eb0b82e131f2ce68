// Pairs of consecutive releases of real charts, from clones whose tags are NAME/1.2.3 or NAME-1.2.3.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dump, load } from "js-yaml";
import semver from "semver";
import { folderOf } from "./fixtures.mjs";

const git = (repo, ...args) => execFileSync("git", ["-C", repo, ...args], { maxBuffer: 2 ** 28 });

/** The newest first. */
function releasesIn(repo) {
  const tags = git(repo, "tag", "--sort=-creatordate").toString();
  return [...tags.matchAll(/^(.+)[-/](\d+\.\d+\.\d+)$/gm)].map(([tag, name, version]) => ({
    repo,
    tag,
    name,
    version,
  }));
}

/** A dependency comes from the tag of its locked version. One that the clone lacks is dropped. */
function unpack({ repo, tag, name }, releases, folder) {
  const top = git(repo, "ls-tree", "--name-only", tag).toString().split("\n");
  const home = ["bitnami", "charts"].find((candidate) => top.includes(candidate));
  mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["-xC", folder], { input: git(repo, "archive", `${tag}:${home}/${name}`) });
  const read = (file) => (existsSync(join(folder, file)) ? load(readFileSync(join(folder, file), "utf8")) : {});
  const [metadata, lock] = [read("Chart.yaml"), read("Chart.lock")];
  const dependencies = (metadata.dependencies ?? []).filter((entry) => {
    const into = join(folder, "charts", entry.name);
    const { version } = lock.dependencies?.find((locked) => locked.name === entry.name) ?? entry;
    const release = releases.find((other) => other.name === entry.name && semver.satisfies(other.version, version));
    if (release && !existsSync(into)) unpack(release, releases, into);
    return existsSync(into);
  });
  rmSync(join(folder, "Chart.lock"), { force: true });
  writeFileSync(join(folder, "Chart.yaml"), dump({ ...metadata, dependencies }));
  return folder;
}

/** The command line's CLONE:COUNT arguments. */
export const clonesAsked = () =>
  process.argv.slice(2).map((argument) => {
    const [, clone, count] = /^(.+):(\d+)$/.exec(argument);
    return { clone, count: Number(count) };
  });

/** Each chart's last major release and the one before it, the newest first. Libraries render nothing, and are left out. */
export function* majorReleases(repo) {
  const releases = releasesIn(repo);
  const majors = releases.filter(({ version }) => version.endsWith(".0.0"));
  for (const now of majors.filter((major) => major === majors.find(({ name }) => name === major.name))) {
    const [old] = releases
      .filter(({ name, version }) => name === now.name && semver.lt(version, now.version))
      .sort((a, b) => semver.rcompare(a.version, b.version));
    if (!old) continue;
    const [base, head] = [old, now].map((release) => unpack(release, releases, folderOf({})));
    if (!/^type: library/m.test(readFileSync(join(head, "Chart.yaml"), "utf8")))
      yield { title: `${now.name} ${old.version} to ${now.version}`, base, head };
  }
}
