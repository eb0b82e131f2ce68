import type { GoDeclaration, Program } from "../../go/programs.ts";
import type { RefusedArgument } from "./containers.ts";

// How a flag or a gate is written on a command line.

const declares =
  ({ kind, name }: GoDeclaration) =>
  ({ declarations }: Program): boolean =>
    declarations.some((other) => other.kind === kind && other.name === name);

const wordsIn = (argument: string): string[] => argument.split(/\s+/);

/** Each gate that an argument sets, with its value. */
function gatesIn(argument: string, previous: string): [name: string, isOn: boolean][] {
  if (!/feature-?gates/i.test(argument.startsWith("-") ? argument : previous + argument)) return [];
  return [...argument.matchAll(/(?:^|[\s,="'])([+-]?)(\w[\w./-]*)(?:=(true|false)\b)?/gi)].map(
    ([, sign, name = "", value]) => [name, sign !== "-" && value?.toLowerCase() !== "false"],
  );
}

/** Any use of a flag or a gate that is gone. */
export function useOf(gone: GoDeclaration): RefusedArgument {
  const { kind, name, isShorthand } = gone;
  const pattern = isShorthand ? /^-([^=-])(=|$)/ : /^--?([^=]+)/;
  return {
    text: kind === "flag" ? `-${name}` : name,
    isIn: (argument, previous) =>
      kind === "flag"
        ? wordsIn(argument).some((word) => pattern.exec(word)?.[1] === name)
        : gatesIn(argument, previous).some(([gate]) => gate === name),
    isTakenBy: declares(gone),
  };
}

export const settingAgainstLock = ({ name, default: locked }: GoDeclaration): RefusedArgument => ({
  text: name,
  isIn: (argument, previous) =>
    gatesIn(argument, previous).some(([gate, isOn]) => gate === name && String(isOn) !== locked),
  isTakenBy: () => false,
});

export const useWithOneDash = ({ name }: GoDeclaration): RefusedArgument => ({
  text: `-${name}`,
  isIn: (argument) => wordsIn(argument).some((word) => word.split("=")[0] === `-${name}`),
  isTakenBy: () => true,
});
