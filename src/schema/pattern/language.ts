import { spend } from "../budget.ts";
import { alphabetOf } from "./alphabet.ts";
import { type AutomatonState, automatonOf } from "./automaton.ts";
import { compilePattern, matches } from "./regex.ts";

/** The strings that match every one of `required`, none of `forbidden`, and have a length in range. */
export interface Language {
  readonly required: readonly string[];
  readonly forbidden: readonly string[];
  readonly minLength: number;
  readonly maxLength: number;
}

interface Trail {
  readonly states: readonly AutomatonState[];
  readonly rune?: number;
  readonly before?: Trail;
}

const STRETCH_FROM_LENGTH = 24;

function spell(trail: Trail): string {
  const characters: string[] = [];
  for (let at: Trail | undefined = trail; at?.rune !== undefined; at = at.before)
    characters.push(String.fromCodePoint(at.rune));
  return characters.reverse().join("");
}

/** Breadth first through the product of the automata. If this yields nothing, the language is empty. */
function* walk({ required, forbidden, minLength, maxLength }: Language): Generator<string> {
  const automata = [...required, ...forbidden].map((pattern) => {
    const regex = compilePattern(pattern);
    if (regex instanceof Error) throw regex;
    return automatonOf(regex);
  });
  const alphabet = alphabetOf(automata);
  const isRight = (state: AutomatonState, index: number): boolean => state.accepts === index < required.length;
  let seen = new Set<string>();
  let layer: Trail[] = [{ states: automata.map(({ start }) => start) }];
  for (let length = 0; layer.length > 0 && length <= maxLength; length++) {
    if (length >= minLength) for (const trail of layer) if (trail.states.every(isRight)) yield spell(trail);
    // Until strings are long enough, meeting a state again at another length is progress.
    if (length < minLength) seen = new Set();
    const following: Trail[] = [];
    for (const before of layer) {
      spend(alphabet.length * (1 + automata.length / 2));
      for (const rune of alphabet) {
        const states = before.states.map((state) => state.next(rune));
        if (states.some((state, index) => state.settled && !isRight(state, index))) continue;
        const key = states.map(({ id }) => id).join();
        if (!seen.has(key)) following.push({ states, rune, before });
        seen.add(key);
      }
    }
    layer = following;
  }
}

/** A long string is usually a short one with a part repeated, which is far cheaper than walking to its length. */
function stretched(language: Language): string | undefined {
  const { required, forbidden, minLength } = language;
  let tried = 0;
  for (const short of walk({ ...language, minLength: 3, maxLength: STRETCH_FROM_LENGTH })) {
    const characters = [...short];
    for (const [index, character] of characters.entries()) {
      const text = characters.with(index, character.repeat(minLength - characters.length + 1)).join("");
      if (required.every((pattern) => matches(pattern, text)) && !forbidden.some((pattern) => matches(pattern, text)))
        return text;
    }
    if (++tried === 4) break;
  }
  return undefined;
}

/** Some of the language's strings, shortest first; none only if it has none. */
export function* stringsOf(language: Language): Generator<string> {
  if (language.minLength > language.maxLength) return;
  spend(language.minLength / 2);
  const long = language.minLength > STRETCH_FROM_LENGTH ? stretched(language) : undefined;
  if (long === undefined) yield* walk(language);
  else yield long;
}
