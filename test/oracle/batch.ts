// Asks the server about many schemas at once: each is `spec.fN.size` of one CRD, since installing a CRD is slow.
import { crdOf, version } from "../support/manifests.ts";

const widget = (spec) => ({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "sample" }, spec });
const specOf = (entries) => Object.fromEntries(entries.map(([index, value]) => [`f${index}`, value]));

/** Sends the entries again without those that the server names, until it takes the rest. */
async function settled(entries, send) {
  if (entries.length === 0) return new Map();
  const { stored, message } = await send(entries);
  if (stored) return new Map(entries.map(([index]) => [index, { stored: stored.spec[`f${index}`] }]));
  const named = entries.filter(([index]) => new RegExp(`spec\\.f${index}\\b`).test(message));
  if (entries.length === 1) return new Map([[entries[0][0], { message }]]);
  if (named.length === 0) {
    const half = entries.length >> 1;
    return new Map([...(await settled(entries.slice(0, half), send)), ...(await settled(entries.slice(half), send))]);
  }
  const reason = (index) => message.slice(message.search(new RegExp(`spec\\.f${index}\\b`))).split(/, spec\.f\d/)[0];
  const rest = await settled(
    entries.filter((entry) => !named.includes(entry)),
    send,
  );
  return new Map([...named.map(([index]) => [index, { message: reason(index) }]), ...rest]);
}

export async function installTogether(cluster, schemas) {
  const holders = schemas.map((size, index) => [index, { type: "object", properties: { size } }]);
  const { write, remove } = await cluster.install(
    crdOf([version("v1", { type: "object", properties: specOf(holders) })]),
  );
  const create = (entries) => settled(entries, (some) => write({ object: widget(specOf(some)) }));

  /** Entries are `[index, spec, previous]`. One whose previous spec is refused gets that refusal. */
  async function update(entries) {
    const first = await create(entries.map(([index, , previous]) => [index, previous]));
    const second = await settled(
      entries.filter(([index]) => first.get(index).stored),
      (some) =>
        write({
          object: widget(specOf(some)),
          previous: widget(specOf(some.map(([index, , previous]) => [index, previous]))),
        }),
    );
    return new Map([...first, ...second]);
  }

  /** What becomes of one `{ spec, previous }` for each schema, or of none where it is undefined. */
  async function tryEach(attempts) {
    const entries = attempts.flatMap((attempt, index) => (attempt ? [[index, attempt.spec, attempt.previous]] : []));
    return new Map([
      ...(await create(entries.filter(([, , previous]) => !previous))),
      ...(await update(entries.filter(([, , previous]) => previous))),
    ]);
  }
  return { tryEach, remove };
}
