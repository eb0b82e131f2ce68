import { type Json, textAt } from "../data/json.ts";

const POWERS: Readonly<Record<string, number>> = { n: -9, u: -6, m: -3, "": 0, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

/** The value of a quantity such as 1.5Gi or 100m; undefined if it isn't one. */
export function quantityOf(value: Json | undefined): number | undefined {
  const [, digits, binary, exponent, suffix = ""] =
    /^([-+]?(?:\d+\.?\d*|\.\d+))(?:([KMGTPE])i|[eE]([-+]?\d+)|([numkMGTPE]))?$/.exec(textAt(value)?.trim() ?? "") ?? [];
  if (digits === undefined) return undefined;
  return binary
    ? Number(digits) * 1024 ** ("KMGTPE".indexOf(binary) + 1)
    : Number(`${digits}e${exponent ?? POWERS[suffix]}`);
}
