// What the real programs do with a change, and what upgate says of it.
import { compare } from "../../support/manifests.ts";
import { folderWith, run } from "../../support/repository.ts";

const HOLDS_DATA = ["/api/v1/persistentvolumeclaims", "/api/v1/namespaces"];

async function applied(clients, tool, files) {
  const folder = folderWith(files);
  if (tool === "helm") return clients.helm("upgrade", "--install", "release-name", folder);
  if (tool === "kubectl") return clients.kubectl("apply", "-f", folder);
  const built = await run("kustomize", ["build", folder]);
  return built.status === 0 ? clients.kubectl("apply", "-f", folderWith({ "built.yaml": built.stdout })) : built;
}

/** Why the first install or the upgrade is refused, and whether the upgrade deletes data. */
export async function realOutcome(server, clients, { tool, base, head }) {
  const text = Object.values({ ...base, ...head })
    .join()
    .toLowerCase();
  const wipe = () => clients.wipe((plural) => /secret|configmap/.test(plural) || text.includes(plural.slice(0, -3)));
  const data = async () =>
    (await Promise.all(HOLDS_DATA.map((path) => server.request("GET", path)))).flatMap(({ body }) =>
      body.items.filter(({ metadata }) => !metadata.deletionTimestamp).map(({ metadata }) => metadata.uid),
    );
  const install = await applied(clients, tool, head);
  await wipe();
  if (install.status !== 0) return { refusal: `install: ${install.stderr}` };
  const old = await applied(clients, tool, base);
  if (old.status !== 0) throw new Error(`the base doesn't install: ${old.stderr}`);
  const before = await data();
  const upgrade = await applied(clients, tool, head);
  const after = await data();
  await wipe();
  return upgrade.status === 0
    ? { deletesData: before.some((uid) => !after.includes(uid)) }
    : { refusal: `upgrade: ${upgrade.stderr}` };
}

/** The policy makes these refusals warnings: they depend on the cluster, or on how the package is built. */
const REFUSED_FOR_SOME =
  /^kubernetes\/(immutable-field-changed|object-refused|claim-resized|support-narrowed|api-group-needed|node-port-out-of-range)$/;

export async function outcomeByUpgate({ base, head }) {
  const { findings, unchecked, notices } = await compare(base, head);
  const blocker = findings.find(({ level }) => level === "blocker");
  const stopsDefaults = ({ level, values, rule }) =>
    level === "breaking" && values && Object.keys(values).length === 0 && rule !== "kubernetes/data-lost";
  return {
    blocker: blocker?.message,
    foreseesRefusal:
      blocker !== undefined ||
      findings.some((finding) => stopsDefaults(finding) || REFUSED_FOR_SOME.test(finding.rule)) ||
      unchecked.length > 0 ||
      notices.some((notice) => notice.includes("n't in the repository")),
    foreseesLoss:
      blocker !== undefined ||
      findings.some(({ rule, level }) => rule === "kubernetes/data-lost" && level === "breaking"),
  };
}

export function differenceBetween(real, said) {
  if (said.blocker && !real.refusal) return { kind: "false blocker", detail: said.blocker };
  if (real.deletesData && !said.foreseesLoss) return { kind: "missed deletion" };
  if (real.refusal && !said.foreseesRefusal)
    return { kind: "missed refusal", detail: real.refusal.replace(/\s+/g, " ").slice(-260) };
  return undefined;
}
