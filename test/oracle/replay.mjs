// Asks a real API server what it does with CRDs and objects.
import { isDeepStrictEqual } from "node:util";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
let groups = 0;

const contentOf = ({ apiVersion: _version, metadata: _metadata, kind: _kind, ...content }) => content;

/** The CRD under a group of its own, so that no test has to wait for a deletion. No webhook is ever called. */
function regrouped(crd, group) {
  const { conversion: _conversion, ...spec } = crd.spec;
  return { ...crd, metadata: { name: `${spec.names.plural}.${group}` }, spec: { ...spec, group } };
}

export function clusterOf(server) {
  /** Installs a CRD, and returns ways to try objects on it. */
  async function install(crd) {
    const group = `g${groups++}.example.com`;
    const installed = await server.applyCrd(regrouped(crd, group));
    if (installed.status >= 300) throw new Error(installed.body.message);
    const scope = crd.spec.scope === "Cluster" ? "" : "/namespaces/default";
    const place = (object) => {
      const apiVersion = `${group}/${object.apiVersion.split("/")[1]}`;
      return [`/apis/${apiVersion}${scope}/${crd.spec.names.plural}`, { ...object, apiVersion }];
    };
    const outcome = ({ status, body }) =>
      status < 300 ? { status, stored: contentOf(body) } : { status, message: body.message };

    /** What is stored after creating `object`, or after updating `previous` to it. */
    async function write({ object, previous, subresource }) {
      const [path, body] = place(object);
      if (!previous && !subresource) return outcome(await server.request("POST", `${path}?dryRun=All`, body));
      const own = `${path}/${object.metadata.name}`;
      let answer = await server.request("POST", path, place(previous ?? object)[1]);
      const put = (next, suffix) =>
        server.request("PUT", own + suffix, { ...place(next)[1], metadata: answer.body.metadata });
      if (answer.status < 300 && previous && subresource) answer = await put(previous, "/status");
      if (answer.status < 300) answer = await put(object, subresource ? "/status" : "");
      await server.request("DELETE", own);
      return outcome(answer);
    }
    return { write, remove: () => server.request("DELETE", `${CRDS}/${installed.body.metadata.name}`) };
  }

  return {
    ...server,
    install,

    /** Why the server refuses a CRD; undefined if it takes it. */
    async refusalOf(crd) {
      const { status, body } = await server.request("POST", `${CRDS}?dryRun=All`, crd);
      return status < 300 ? undefined : body.message;
    },

    /** What really happens to a witness, given the installed base and head. */
    async effectOn(witness, base, head) {
      const before = await base.write(witness);
      if (!before.stored) return `refused by the base: ${before.message}`;
      const after = head ? await head.write(witness) : { status: 404 };
      if (!after.stored) return after.status === 404 ? "unserved" : "refused";
      return isDeepStrictEqual(before.stored, after.stored) ? "unharmed" : "altered";
    },
  };
}

export const expectedEffect = ({ effect }) => (effect === "pruned" || effect === "changed" ? "altered" : effect);
