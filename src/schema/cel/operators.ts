import { unescapeField } from "./syntax.ts";
import {
  Boxed,
  type CelValue,
  fail,
  isOptional,
  measured,
  numberOf,
  optional,
  order,
  readable,
  Struct,
  same,
  typeNameOf,
} from "./values.ts";

export function checkedInt(value: bigint): bigint {
  return BigInt.asIntN(64, value) === value ? value : fail("integer overflow");
}

export function checkedUint(value: bigint): Boxed {
  return BigInt.asUintN(64, value) === value ? measured("uint", value) : fail("unsigned integer overflow");
}

type Arithmetic = "+" | "-" | "*" | "/" | "%";

function calculate<Operand extends number | bigint>(operator: Arithmetic, left: Operand, right: Operand): Operand {
  const [a, b] = [left as number, right as number];
  if ((operator === "/" || operator === "%") && right === 0n) fail("division by zero");
  return (
    operator === "+" ? a + b : operator === "-" ? a - b : operator === "*" ? a * b : operator === "/" ? a / b : a % b
  ) as Operand;
}

const TIME_RESULTS: Readonly<Record<string, "duration" | "timestamp">> = {
  "duration+duration": "duration",
  "duration-duration": "duration",
  "timestamp-timestamp": "duration",
  "timestamp+duration": "timestamp",
  "duration+timestamp": "timestamp",
  "timestamp-duration": "timestamp",
};

function arithmetic(operator: Arithmetic): (a: CelValue, b: CelValue) => CelValue {
  return (a, b) => {
    if (typeof a === "bigint" && typeof b === "bigint") return checkedInt(calculate(operator, a, b));
    if (typeof a === "number" && typeof b === "number" && operator !== "%") return calculate(operator, a, b);
    if (a instanceof Boxed && b instanceof Boxed && a.measure !== undefined && b.measure !== undefined) {
      const result = calculate(operator, a.measure, b.measure);
      if (a.type === "uint" && b.type === "uint") return checkedUint(result);
      return measured(TIME_RESULTS[a.type + operator + b.type] ?? fail("no such overload"), result);
    }
    if (operator !== "+" || typeNameOf(a) !== typeNameOf(b)) return fail("no such overload");
    if (typeof a === "string") return a + b;
    if (a instanceof Uint8Array) return Buffer.concat([a, b as Uint8Array]);
    return Array.isArray(a) ? a.concat(b) : fail("no such overload");
  };
}

/** A field, a map's value or a list's item, if it is there. */
export function lookUp(target: CelValue, key: CelValue): CelValue | undefined {
  if (target instanceof Struct) return readable(target.get(unescapeField(String(key))) ?? undefined);
  if (target instanceof Map) return readable(target.get(key));
  const index = numberOf(key);
  return Array.isArray(target) && index !== undefined ? readable(target[Number(index)]) : fail("no such overload");
}

function lookUpOptionally(target: CelValue, key: CelValue): CelValue {
  const container = isOptional(target) ? target.content : target;
  return optional(container === undefined ? undefined : lookUp(container, key));
}

export function access(target: CelValue, key: CelValue): CelValue {
  if (isOptional(target)) return lookUpOptionally(target, key);
  const found = lookUp(target, key);
  return found === undefined ? fail(`no such key: ${key}`) : found;
}

export const OPERATORS: Readonly<Record<string, (a: CelValue, b: CelValue) => CelValue>> = {
  "==": same,
  "!=": (a, b) => !same(a, b),
  "<": (a, b) => order(a, b) < 0,
  "<=": (a, b) => order(a, b) <= 0,
  ">": (a, b) => order(a, b) > 0,
  ">=": (a, b) => order(a, b) >= 0,
  "+": arithmetic("+"),
  "-": arithmetic("-"),
  "*": arithmetic("*"),
  "/": arithmetic("/"),
  "%": arithmetic("%"),
  "!": (a) => (typeof a === "boolean" ? !a : fail("no such overload")),
  negate: (a) => (typeof a === "bigint" ? checkedInt(-a) : typeof a === "number" ? -a : fail("no such overload")),
  in: (a, b) => (Array.isArray(b) ? b.some((item) => same(a, item)) : lookUp(b, a) !== undefined),
  "[]": access,
  "[?]": lookUpOptionally,
  ".?": lookUpOptionally,
};
