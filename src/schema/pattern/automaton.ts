// Determinises, on demand, the program that RE2 compiles a pattern to. Using RE2's own program means that its flags,
// classes and anchors are never reinterpreted here.
import type { RE2JS } from "re2js";
import { perObject, remember } from "../../data/cache.ts";
import { spend } from "../budget.ts";

export interface Instruction {
  readonly op: number;
  readonly out: number;
  readonly arg: number;
  readonly runes: ArrayLike<number>;
  matchRune(rune: number): boolean;
}

export interface AutomatonState {
  readonly id: number;
  /** Whether the text read so far matches. */
  readonly accepts: boolean;
  /** No more text can change `accepts`. */
  readonly settled: boolean;
  next(rune: number): AutomatonState;
}

export interface Automaton {
  readonly start: AutomatonState;
  readonly runeTests: readonly Instruction[];
}

const OP = {
  alt: 1,
  altMatch: 2,
  capture: 3,
  emptyWidth: 4,
  match: 6,
  nop: 7,
  rune: 8,
  any: 10,
  anyButNewline: 11,
} as const;
const AT = { lineStart: 1, lineEnd: 2, textStart: 4, textEnd: 8, boundary: 16, noBoundary: 32 } as const;
const NEWLINE = 10;

type Neighbour = "edge" | "newline" | "word" | "other";

export function neighbourOf(rune: number): Neighbour {
  return rune === NEWLINE ? "newline" : rune < 128 && /\w/.test(String.fromCharCode(rune)) ? "word" : "other";
}

function contextOf(before: Neighbour, after: Neighbour): number {
  const opening = before === "edge" ? AT.textStart | AT.lineStart : before === "newline" ? AT.lineStart : 0;
  const closing = after === "edge" ? AT.textEnd | AT.lineEnd : after === "newline" ? AT.lineEnd : 0;
  return opening | closing | ((before === "word") !== (after === "word") ? AT.boundary : AT.noBoundary);
}

export function takes(instruction: Instruction, rune: number): boolean {
  return (
    instruction.op === OP.any || (instruction.op === OP.anyButNewline ? rune !== NEWLINE : instruction.matchRune(rune))
  );
}

export const automatonOf = perObject((regex: RE2JS): Automaton => {
  const { prog, cond } = regex.re2() as unknown as { prog: { inst: Instruction[]; start: number }; cond: number };
  const isAnchored = (cond & AT.textStart) !== 0;
  const seesNeighbours = prog.inst.some(
    ({ op, arg }) => op === OP.emptyWidth && (arg & ~(AT.textStart | AT.textEnd)) !== 0,
  );
  const states = new Map<string, AutomatonState>();
  const matched: AutomatonState = { id: -1, accepts: true, settled: true, next: () => matched };

  /** The instructions that wait for a rune, or "match". */
  const close = (threads: readonly number[], context: number): Instruction[] | "match" => {
    const seen = new Set<number>();
    const waiting: Instruction[] = [];
    // A pattern is unanchored, so a match may begin anywhere.
    const stack = [...threads, prog.start];
    for (let at = stack.pop(); at !== undefined; at = stack.pop()) {
      if (seen.has(at)) continue;
      seen.add(at);
      const instruction = prog.inst[at] as Instruction;
      const { op, out, arg } = instruction;
      if (op === OP.match) return "match";
      if (op >= OP.rune) waiting.push(instruction);
      else if (op === OP.alt || op === OP.altMatch) stack.push(out, arg);
      else if (op === OP.capture || op === OP.nop || (op === OP.emptyWidth && (arg & ~context) === 0)) stack.push(out);
    }
    spend(seen.size);
    return waiting;
  };

  const stateOf = (threads: readonly number[], before: Neighbour): AutomatonState =>
    remember(states, `${before} ${threads}`, () => {
      const moves = new Map<number, AutomatonState>();
      const move = (rune: number): AutomatonState => {
        const after = neighbourOf(rune);
        const waiting = close(threads, contextOf(before, after));
        if (waiting === "match") return matched;
        const alive = new Set(waiting.filter((instruction) => takes(instruction, rune)).map(({ out }) => out));
        return stateOf(
          [...alive].sort((a, b) => a - b),
          seesNeighbours ? after : "other",
        );
      };
      return {
        id: states.size,
        accepts: close(threads, contextOf(before, "edge")) === "match",
        settled: isAnchored && threads.length === 0 && before !== "edge",
        next: (rune) => remember(moves, rune, () => move(rune)),
      };
    });

  return { start: stateOf([], "edge"), runeTests: prog.inst.filter(({ op }) => op >= OP.rune) };
});
