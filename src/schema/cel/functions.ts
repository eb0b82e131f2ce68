import { once, remember } from "../../data/cache.ts";
import { groupBy } from "../../data/collections.ts";
import { KUBERNETES_LIBRARY } from "./kubernetes-library.ts";
import { STANDARD_LIBRARY } from "./standard-library.ts";
import type { Call } from "./syntax.ts";
import { type Type, typeNamed } from "./types.ts";
import type { CelValue } from "./values.ts";

export interface Signature {
  /** The types that each parameter may have. */
  readonly parameters: readonly (readonly Type[])[];
  readonly result: Type;
  readonly run: ((...args: CelValue[]) => CelValue) | undefined;
}

function parseType(text: string): Type {
  const [, name = "", inner] = /^(\w+)(?:<(.*)>)?$/.exec(text) ?? [];
  const parameters =
    inner === undefined
      ? []
      : name === "map"
        ? [inner.slice(0, inner.indexOf(";")), inner.slice(inner.indexOf(";") + 1)]
        : [inner];
  return typeNamed(name, ...parameters.map(parseType));
}

const overloads = once(() =>
  groupBy([...STANDARD_LIBRARY, ...KUBERNETES_LIBRARY], ([signature]) => signature.slice(0, signature.indexOf("("))),
);
const signatures = new Map<string, Signature[]>();

/** Every overload of a call's function that Kubernetes 1.34 declares. */
export function signaturesOf({ name, isMethod }: Call): readonly Signature[] {
  const key = isMethod ? `.${name}` : name;
  const declared = overloads().get(key);
  if (!declared) return [];
  return remember(signatures, key, () =>
    declared.map(([signature, run]) => {
      const [list = "", result = ""] = signature.slice(key.length + 1).split(") ");
      const parameters = list.split(",").filter(Boolean);
      return {
        parameters: parameters.map((choices) => choices.split("|").map(parseType)),
        result: parseType(result),
        run: run as Signature["run"],
      };
    }),
  );
}

export const TYPE_NAMES: ReadonlySet<string> = new Set(
  "int uint double bool string bytes list map null_type type optional_type".split(" "),
);
