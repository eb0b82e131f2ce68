// The real helm and kubectl, pointed at a test's own API server.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { folderWith, run } from "../support/repository.ts";
import { kubeconfigOf } from "./apiserver.mjs";

/** No webhook is ever called, any namespace will do, and nothing waits for a controller that isn't there. */
export const WITHOUT_CONTROLLERS = {
  flags: [
    "--allow-privileged",
    "--service-cluster-ip-range=10.0.0.0/24,fd00::/112",
    "--disable-admission-plugins=ValidatingAdmissionWebhook,MutatingAdmissionWebhook,NamespaceLifecycle,ServiceAccount,StorageObjectInUseProtection",
  ],
};

const COLLECTIONS = Object.entries({
  "/api/v1": "configmaps secrets services serviceaccounts persistentvolumeclaims pods resourcequotas namespaces",
  "/apis/apps/v1": "deployments statefulsets daemonsets",
  "/apis/batch/v1": "jobs cronjobs",
  "/apis/rbac.authorization.k8s.io/v1": "roles rolebindings clusterroles clusterrolebindings",
  "/apis/storage.k8s.io/v1": "storageclasses csidrivers",
  "/apis/networking.k8s.io/v1": "ingressclasses ingresses networkpolicies",
  "/apis/autoscaling/v2": "horizontalpodautoscalers",
  "/apis/scheduling.k8s.io/v1": "priorityclasses",
  "/apis/policy/v1": "poddisruptionbudgets",
  "/apis/admissionregistration.k8s.io/v1":
    "validatingwebhookconfigurations mutatingwebhookconfigurations validatingadmissionpolicies validatingadmissionpolicybindings",
  "/apis/apiextensions.k8s.io/v1": "customresourcedefinitions",
}).flatMap(([api, plurals]) => plurals.split(" ").map((plural) => [api, plural]));

export function clientsOf({ request, ...server }) {
  const home = folderWith({ config: kubeconfigOf(server) });
  const env = { PATH: process.env.PATH, HOME: home, KUBECONFIG: join(home, "config") };

  async function pathsIn([api, plural]) {
    const { items } = (await request("GET", `${api}/${plural}`)).body;
    const own = items.filter(({ metadata }) =>
      metadata.managedFields?.some(({ manager }) => /helm|kubectl/i.test(manager)),
    );
    return own.map(
      ({ metadata: { namespace, name } }) => `${api}${namespace ? `/namespaces/${namespace}` : ""}/${plural}/${name}`,
    );
  }

  /** Helm waits for a hook's Job, which nothing here would run. One whose account is missing would never get a pod. */
  async function finishJobs() {
    const now = new Date().toISOString().replace(/\.\d+/, "");
    const { items } = (await request("GET", "/apis/batch/v1/jobs")).body;
    for (const { metadata, spec } of items.filter(
      (job) => job.metadata.annotations?.["helm.sh/hook"] && !job.status.conditions,
    )) {
      const { serviceAccountName: account = "default" } = spec.template.spec;
      const starts =
        account === "default" ||
        (await request("GET", `/api/v1/namespaces/${metadata.namespace}/serviceaccounts/${account}`)).status === 200;
      const conditions = (starts ? ["SuccessCriteriaMet", "Complete"] : ["FailureTarget", "Failed"]).map((type) => ({
        type,
        status: "True",
      }));
      await request("PATCH", `/apis/batch/v1/namespaces/${metadata.namespace}/jobs/${metadata.name}/status`, {
        status: { startTime: now, conditions, ...(starts && { completionTime: now, succeeded: 1 }) },
      });
    }
  }

  return {
    kubectl: (...args) => run("kubectl", args, { env }),

    async helm(...args) {
      const running = run("helm", [...args, "--timeout", "30s"], { env });
      while (!(await Promise.race([running, sleep(150)]))) await finishJobs();
      return running;
    },

    /** Deletes what the two have put there. */
    async wipe(mayHave = () => true) {
      const left = async () =>
        (await Promise.all(COLLECTIONS.filter(([, plural]) => mayHave(plural)).map(pathsIn))).flat();
      for (let paths = await left(); paths.length > 0; paths = await left()) {
        for (const path of paths) {
          const { body } = await request("DELETE", `${path}?propagationPolicy=Background&gracePeriodSeconds=0`);
          if (body.kind === "Namespace") await request("PUT", `${path}/finalize`, { ...body, spec: {} });
        }
      }
    },
  };
}
