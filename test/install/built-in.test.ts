import { expect, test } from "vitest";
import { chartFile } from "../support/charts.ts";
import { compare, limited, rulesOf, selecting } from "../support/manifests.ts";

const copying = (folder) => ({ Dockerfile: `FROM scratch\nCOPY --chown=1:1 ${folder} /in/\n` });
const embedding = (file, pattern) => ({ [file]: `package a\n\n//go:embed ${pattern}\nvar files embed.FS\n` });

test.each([
  ["assets/agent", "a Dockerfile copies", copying("assets"), "warning"],
  ["manifests", "a Dockerfile copies by a pattern", copying("./manifests/*.yaml"), "warning"],
  ["agent/data", "its own Dockerfile copies", { "agent/Dockerfile": "COPY data/ /data\n" }, "warning"],
  ["assets", "Go embeds", embedding("assets/files.go", "*"), "warning"],
  ["assets/agent", "Go embeds from above", embedding("files.go", "all:assets"), "warning"],
  ["src/main/resources/agent", "Java packs", {}, "warning"],
  ["assets", "nothing carries", copying("cmd"), "blocker"],
  ["assets", "another stage gives", copying("--from=builder assets"), "blocker"],
  ["assets", "only a test embeds", embedding("assets/files_test.go", "*"), "blocker"],
  ["deploy", "a Dockerfile copies", copying("deploy"), "blocker"],
  ["manifests", "bring a CRD", { ...copying("manifests"), "manifests/crd.yaml": limited(5) }, "blocker"],
])("a selector changes in manifests under %s that %s", async (folder, _, others, verdict) => {
  const files = (app) => ({ ...others, [`${folder}/a.yaml`]: selecting(app) });
  expect((await compare(files("a"), files("b"))).verdict).toBe(verdict);
});

test("a change can't make its own manifests the operator's input", async () => {
  const head = { ...copying("assets"), "assets/a.yaml": selecting("b") };
  expect((await compare({ "assets/a.yaml": selecting("a") }, head)).verdict).toBe("blocker");
});

test.each([
  ["resources/queue", "resources/queue", []],
  ["operator/src/main/helm/queue", "operator/src/main/helm", []],
  ["resources/queue", "cmd", ["values/ignored"]],
  ["charts/queue", "charts", ["values/ignored"]],
])("a value goes from a chart in %s, where the image holds %s", async (folder, copied, rules) => {
  const files = (more) => ({
    ...copying(copied),
    [`${folder}/Chart.yaml`]: chartFile("queue"),
    [`${folder}/values.yaml`]: "wait: 1\n",
    [`${folder}/templates/a.yaml`]: `${selecting("a")}${more}`,
  });
  expect(rulesOf(await compare(files("  minReadySeconds: {{ .Values.wait }}"), files("")))).toEqual(rules);
});
