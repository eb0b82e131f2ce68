// Go's fmt and strconv, as far as templates reach them.

import { hasMark } from "../../unknown.ts";
import { bounded } from "./budget.ts";
import { Dict, integerOf, isNil, numberOf, typeOf, type Value, walker } from "./values.ts";

const twoDigitExponent = (text: string): string => text.replace(/e([+-])(\d)$/, "e$10$2");

/** Go's `%g` with the shortest digits. */
export function floatText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : `${value > 0 ? "+" : "-"}Inf`;
  const isScientific = value !== 0 && (Math.abs(value) >= 1e6 || Math.abs(value) < 1e-4);
  return isScientific ? twoDigitExponent(value.toExponential()) : String(value);
}

/** `scalar` prints what is neither a list nor a map. */
function printer(scalar: (value: Value) => string): (value: Value) => string {
  return walker<string>((value, inner) => {
    if (Array.isArray(value)) return `[${value.map(inner).join(" ")}]`;
    if (!(value instanceof Dict)) return scalar(value);
    if (value.text !== undefined) return scalar(value.text);
    return `map[${value
      .entries("whole")
      .map(([key, item]) => `${scalar(key)}:${inner(item)}`)
      .join(" ")}]`;
  });
}

const printAny = printer((value) =>
  isNil(value) ? "<nil>" : typeof value === "number" ? floatText(value) : String(integerOf(value) ?? value),
);

/** Go's `%v`. */
export const print = (value: Value): string => (typeof value === "string" ? value : printAny(value));

export function sprint(values: readonly Value[]): string {
  const needsSpace = (index: number): boolean =>
    index > 0 && typeof values[index] !== "string" && typeof values[index - 1] !== "string";
  return values.map((value, index) => (needsSpace(index) ? " " : "") + print(value)).join("");
}

const ESCAPES: Readonly<Record<string, string>> = {
  "\x07": "a",
  "\b": "b",
  "\f": "f",
  "\n": "n",
  "\r": "r",
  "\t": "t",
  "\v": "v",
  '"': '"',
  "\\": "\\",
};

export const hexOf = (character: string, width: number): string =>
  (character.codePointAt(0) as number).toString(16).padStart(width, "0");

/** Go's `%q`. Private characters are left alone, since they mark unknowns. */
export function quoted(text: string): string {
  const escaped = (character: string): string =>
    ESCAPES[character] ??
    (character < "\x80"
      ? `x${hexOf(character, 2)}`
      : character.length > 1
        ? `U${hexOf(character, 8)}`
        : `u${hexOf(character, 4)}`);
  return `"${text.replace(/["\\\p{Cc}\p{Cf}]|(?! )\p{Z}/gu, (character) => `\\${escaped(character)}`)}"`;
}

const RADIXES: Readonly<Record<string, number>> = { d: 10, x: 16, X: 16, o: 8, b: 2 };

/** Undefined where the verb doesn't suit the value. */
function withVerb(value: Value, verb: string, precision: number | undefined): string | undefined {
  const integer = integerOf(value);
  if (typeof value === "string") {
    const text = precision === undefined ? value : [...value].slice(0, precision).join("");
    if (hasMark(value) && verb !== "q") return value;
    return verb === "s"
      ? text
      : verb === "q"
        ? quoted(text)
        : /x/i.test(verb)
          ? Buffer.from(text).toString("hex")
          : undefined;
  }
  if (integer !== undefined) {
    const character = (): string => String.fromCodePoint(Number(BigInt.asUintN(20, integer)));
    const radix = RADIXES[verb];
    return radix
      ? integer.toString(radix).padStart(precision ?? 0, "0")
      : verb === "c"
        ? character()
        : verb === "q"
          ? `'${character()}'`
          : undefined;
  }
  if (typeof value !== "number") return typeof value === "boolean" && verb === "t" ? String(value) : undefined;
  if (verb === "f" || verb === "F") return value.toFixed(precision ?? 6);
  if (/e/i.test(verb)) return twoDigitExponent(value.toExponential(precision ?? 6));
  return /g/i.test(verb) ? floatText(precision ? Number(value.toPrecision(precision)) : value) : undefined;
}

function formatted(value: Value, verb: string, flags: string, width: number, precision: number | undefined): string {
  const scalar = (item: Value): string => {
    const isPlain = verb === "v" && (precision === undefined || typeof item !== "string");
    const own = isPlain
      ? flags.includes("#") && typeof item === "string"
        ? quoted(item)
        : print(item)
      : withVerb(item, verb === "v" ? "s" : verb, precision);
    if (own === undefined)
      return isNil(item)
        ? item === value
          ? `%!${verb}(<nil>)`
          : "<nil>"
        : `%!${verb}(${typeOf(item)}=${print(item)})`;
    const text = /[XEG]/.test(verb) ? own.toUpperCase() : own;
    const sign = flags.includes("+") && verb !== "v" && (numberOf(item) ?? -1) >= 0 ? "+" : "";
    if (flags.includes("-")) return (sign + text).padEnd(width);
    const [, minus = "", digits = ""] = /^(-?)(.*)$/s.exec(text) ?? [];
    return flags.includes("0")
      ? sign + minus + digits.padStart(width - sign.length - minus.length, "0")
      : (sign + text).padStart(width);
  };
  if (verb === "T") return typeOf(value);
  return typeof value === "object" ? printer(scalar)(value) : scalar(value);
}

const DIRECTIVE = /%([-+0 #]*)(\d{1,4}|\*)?(\.\d{0,2})?(?:\[(\d+)\])?(.?)/gs;

export function printf(format: string, args: readonly Value[]): string {
  let [next, isReordered] = [0, false];
  const text = format.replace(
    DIRECTIVE,
    (_all, flags: string, width = "0", precision?: string, index?: string, verb = "") => {
      if (verb === "%" || verb === "") return verb || "%!(NOVERB)";
      if (index !== undefined) [next, isReordered] = [Number(index) - 1, true];
      const columns = bounded(width === "*" ? (numberOf(args[next++]) ?? 0) : Number(width));
      if (next >= args.length) return `%!${verb}(${index === undefined ? "MISSING" : "BADINDEX"})`;
      return formatted(
        args[next++],
        verb,
        flags,
        columns,
        precision === undefined ? undefined : Number(precision.slice(1)),
      );
    },
  );
  const extra = isReordered
    ? []
    : args.slice(next).map((value) => (isNil(value) ? "<nil>" : `${typeOf(value)}=${print(value)}`));
  return extra.length > 0 ? `${text}%!(EXTRA ${extra.join(", ")})` : text;
}
