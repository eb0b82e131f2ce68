import { uniqueBy } from "../../data/collections.ts";
import { spend } from "../budget.ts";
import { type Automaton, neighbourOf, takes } from "./automaton.ts";

const READABLE =
  "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:@+=!#$%&'()*,;<>?[]^`{|}~\"\\ é中\n\t";
// Letters whose case orbit is more than their upper and lower forms, such as the Kelvin sign in K's.
const ODD_CASES = "KſÅµϐϑϕϖϰϱϴϵςͅιẛẞΩǅǈǋǲᲀᲁᲂᲃᲄᲅᲆᲇᲈ";

const runesOf = (text: string): number[] => [...text].map((character) => character.codePointAt(0) as number);

/** One rune for each class of runes that the automata can tell apart, most readable first. */
export function alphabetOf(automata: readonly Automaton[]): number[] {
  const tests = uniqueBy(
    automata.flatMap(({ runeTests }) => runeTests),
    ({ op, arg, runes }) => `${op} ${arg} ${Array.from(runes)}`,
  );
  const edges = new Set([0, 0xe000, ...runesOf(ODD_CASES)]);
  for (const { runes } of tests) {
    const single = runes.length === 1 ? String.fromCodePoint(runes[0] as number) : "";
    for (const rune of [...Array.from(runes), ...runesOf(single.toLowerCase() + single.toUpperCase())])
      edges.add(rune).add(rune + 1);
  }
  const isText = (rune: number): boolean => rune <= 0x10ffff && (rune < 0xd800 || rune > 0xdfff);
  const controlsLast = (a: number, b: number): number => Number(a < 0xa1) - Number(b < 0xa1) || a - b;
  const runes = [...runesOf(READABLE), ...[...edges].filter(isText).sort(controlsLast)];
  spend((runes.length * tests.length) / 4);
  return uniqueBy(runes, (rune) => neighbourOf(rune) + tests.map((test) => Number(takes(test, rune))).join(""));
}
