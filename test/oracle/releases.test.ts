import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BUILT_IN_APIS, isServedIn } from "../../src/kubernetes/apis.ts";
import { FIRST_WITH_RULES, firstEnforcing, MODELLED_KUBERNETES, RELEASES } from "../../src/kubernetes/releases.ts";
import { compare, crdWith, FILE } from "../support/manifests.ts";
import { ROOT } from "../support/repository.ts";
import { useCluster } from "./cluster.ts";

/** `ORACLE_SERVERS` names a folder with other builds, each in `1.MINOR/bin`. */
const FOLDER = process.env.ORACLE_SERVERS ?? join(ROOT, ".tools");
const OLDER = (process.env.ORACLE_MINORS ?? "21,29,32").split(",").map(Number);
const SERVERS = [
  [MODELLED_KUBERNETES, "kube-apiserver"],
  ...OLDER.map((minor) => [minor, join(FOLDER, `1.${minor}/bin/kube-apiserver`)]),
];

const FIELDS = {
  text: { type: "string", maxLength: 40 },
  count: { type: "integer" },
  list: { type: "array", maxItems: 4, items: { type: "integer" } },
  namespace: { type: "string" },
};
/** One rule for each library in the table, and some that every server takes. */
const RULES = [
  "self.text.lowerAscii() != '' && isURL(self.text) && self.list.isSorted()",
  "self.text.find('a') == '' && self.list.sum() > 0 && self.__namespace__ != ''",
  "isQuantity(self.text)",
  "self.?count.orValue(1) > 0",
  "optional.of(1).hasValue()",
  "self.count < 1.5",
  "sets.contains(self.list, [1])",
  "'%d'.format([self.count]) != ''",
  "strings.quote(self.text) != ''",
  "isIP(self.text)",
  "isCIDR(self.text)",
  "format.dns1123Label().validate(self.text).hasValue()",
  "self.namespace != ''",
  "self.list.all(index, item, index < item)",
  "isSemver(self.text)",
  "self.list.distinct() == self.list",
  "self.list.sort() == self.list",
  "self.list.includes(1)",
].map((rule) => ({ rule }));
const ON_CREATION = { rule: "!oldSelf.hasValue() || self == oldSelf.value()", optionalOldSelf: true };
const MISFITS = {
  int32: ["integer", 2 ** 31],
  float: ["number", 1e39],
  "k8s-short-name": ["string", "A"],
  "k8s-long-name": ["string", "A"],
};

async function servedBy(cluster) {
  const get = async (path) => (await cluster.request("GET", path)).body;
  const served = [];
  for (const { groupVersion } of (await get("/apis")).groups.flatMap(({ versions }) => versions)) {
    for (const { name, kind } of (await get(`/apis/${groupVersion}`)).resources)
      if (!name.includes("/")) served.push(`${groupVersion} ${kind}`);
  }
  return served.sort();
}

const named = (apis) => apis.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`).sort();

describe.each(SERVERS)("Kubernetes 1.%i", (minor, program) => {
  const apis = BUILT_IN_APIS.filter((api) => isServedIn(api, minor));

  describe("as it comes", () => {
    const cluster = useCluster({ program });

    test("serves exactly the APIs that the table gives it", async () => {
      expect((await cluster.request("GET", "/version")).body.gitVersion).toMatch(new RegExp(`^v1\\.${minor}\\.`));
      expect(await servedBy(cluster)).toEqual(named(apis.filter(({ isOptIn }) => !isOptIn)));
    });

    test.each(minor < FIRST_WITH_RULES ? [] : [...RULES, ON_CREATION])(
      "takes $rule if upgate says so",
      async (rule) => {
        const crd = crdWith({ type: "object", properties: FIELDS, "x-kubernetes-validations": [rule] });
        const range = { ".upgate.yaml": `kubernetes: {min: "1.${minor}"}` };
        const [refusal, { verdict, findings }] = await Promise.all([
          cluster.refusalOf(crd),
          compare(range, { ...range, [FILE]: crd }),
        ]);
        expect(verdict === "blocker", refusal ?? findings[0]?.message).toBe(Boolean(refusal));
      },
    );

    test("enforces a format only from its version on", async () => {
      const formats = RELEASES.flatMap(({ formats = [] }) => formats);
      const properties = Object.fromEntries(formats.map((format) => [format, { type: MISFITS[format][0], format }]));
      const { write } = await cluster.install(crdWith({ type: "object", properties }));
      for (const format of formats) {
        const object = {
          apiVersion: "example.com/v1",
          kind: "Widget",
          metadata: { name: "a" },
          spec: { size: { [format]: MISFITS[format][1] } },
        };
        const { stored, message } = await write({ object });
        expect.soft(!stored, `${format} ${message}`).toBe(minor >= firstEnforcing(format));
      }
    });
  });

  describe("with everything turned on", () => {
    const cluster = useCluster({
      program,
      flags: ["--runtime-config=api/all=true", "--feature-gates=AllAlpha=true,AllBeta=true"],
    });

    test("also serves the table's alpha and beta APIs", async () => {
      expect(await servedBy(cluster)).toEqual(named(apis));
    });
  });
});
