import { Dict, type Method, typeOf, type Value } from "../values.ts";

interface ParameterTypes {
  s: string;
  i: bigint;
  f: number;
  b: boolean;
  m: Dict;
  /** Any value. */
  a: Value;
  /** Any value that is a list. */
  l: Value[];
}

type Arguments<Letters extends string> = Letters extends `${infer Letter extends keyof ParameterTypes}*`
  ? ParameterTypes[Letter][]
  : Letters extends `${infer Letter extends keyof ParameterTypes}${infer Rest}`
    ? [ParameterTypes[Letter], ...Arguments<Rest>]
    : [];

export interface TemplateFunction {
  /** A letter of `ParameterTypes` for each parameter. With `*`, the last may be given any number of times. */
  readonly parameters: string;
  readonly run: Method;
  /** It only moves its arguments around, so an unknown in them keeps its mark in the result. */
  readonly keepsMarks: boolean;
}

export type Functions = Readonly<Record<string, TemplateFunction>>;

export function computing<Letters extends string>(
  parameters: Letters,
  run: (...args: Arguments<Letters>) => Value,
): TemplateFunction {
  return { parameters, run: run as unknown as Method, keepsMarks: false };
}

export function passing<Letters extends string>(
  parameters: Letters,
  run: (...args: Arguments<Letters>) => Value,
): TemplateFunction {
  return { ...computing(parameters, run), keepsMarks: true };
}

const GO_TYPES: Readonly<Record<string, string>> = {
  s: "string",
  i: "int",
  f: "float64",
  b: "bool",
  m: "map[string]interface {}",
};

export function letterAt(parameters: string, index: number): string {
  return parameters.endsWith("*") && index >= parameters.length - 1
    ? (parameters.at(-2) as string)
    : (parameters[index] ?? "a");
}

/** The arguments, checked as Go checks them. Throws. */
export function checkedArguments(name: string, parameters: string, args: readonly Value[]): Value[] {
  const isVariadic = parameters.endsWith("*");
  const least = parameters.length - (isVariadic ? 2 : 0);
  if (args.length < least || (args.length > least && !isVariadic))
    throw new Error(
      `wrong number of args for ${name}: want ${isVariadic ? "at least " : ""}${least} got ${args.length}`,
    );
  return args.map((value, index) => {
    const letter = letterAt(parameters, index);
    if (letter === "a") return value;
    if (letter === "l" && !Array.isArray(value)) throw new Error(`${name} needs a list, and got ${typeOf(value)}`);
    if (letter === "m" && value === undefined) return new Dict();
    if (letter === "l" || typeOf(value) === GO_TYPES[letter]) return value;
    throw new Error(`wrong type for a value given to ${name}; expected ${GO_TYPES[letter]}; got ${typeOf(value)}`);
  });
}
