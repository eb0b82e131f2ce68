import { formatNamed } from "../formats.ts";
import { stringsOf } from "../pattern/language.ts";
import { quotePattern } from "../pattern/regex.ts";
import { literalsOf } from "./formula.ts";
import { type Candidates, type Problem, sizeRange } from "./search.ts";

/** Strings that the functions of Kubernetes' CEL libraries tell apart. */
const ASSORTED = [
  ...["b", "", "A", "1", "0", "-1", "-", "a.b", "a/b", "a b", " a", "*", "1s", "1h", "1Gi", "1m", "1.0.0", "2.0.0"],
  ...["192.0.2.1", "2001:db8::1", "127.0.0.1", "192.0.2.0/24", "192.0.2.1/24", "2001:db8::/32", "2020-01-01T00:00:00Z"],
  ...["https://example.com/a", "http://example.com", "ftp://example.com:21", "/a", "a".repeat(64), "a".repeat(254)],
];
const SUFFIXES = "abcdefghijklmnopqrstuvwxyz0123456789";
const LONGEST_HINTED = 5000;
const MOST_WALKED = 40;

/** Near copies of a string, for lists whose items must differ. */
function* variations(text: string, count: number): Generator<string> {
  for (let index = 0; index < count * 2; index++) {
    const suffix = [...index.toString(36)].map((digit) => SUFFIXES[Number.parseInt(digit, 36)]).join("");
    yield* [text + suffix, text.slice(0, -suffix.length) + suffix, suffix + text];
  }
}

export function* strings({ schema, literals, want }: Problem): Candidates {
  const { least, most } = sizeRange(literals);
  const patterns = (wanted: boolean): string[] =>
    literalsOf(literals, "matches").flatMap(({ atom, positive }) => (positive === wanted ? [atom.pattern] : []));
  const excluded = literalsOf(literals, "among").flatMap(({ atom }) =>
    atom.values.filter((value) => typeof value === "string"),
  );
  const forbidden =
    excluded.length > 0 ? [...patterns(false), `^(?:${excluded.map(quotePattern).join("|")})$`] : patterns(false);
  const language = { required: patterns(true), forbidden, minLength: least, maxLength: most };

  const hinted = want.hints.filter((hint) => typeof hint === "string");
  const lengths = want.hints.filter(
    (hint) => typeof hint === "number" && hint >= 0 && hint < LONGEST_HINTED,
  ) as number[];
  yield* [schema.raw.example, schema.default].filter((value) => typeof value === "string");
  yield* [...(formatNamed(schema.format)?.samples ?? []), "a", ...hinted];
  if (want.focus.length > 0) {
    yield* [
      ...ASSORTED.slice(0, 2),
      ...lengths.map((length) => "a".repeat(length + 1)),
      ...hinted.flatMap((hint) => [`${hint}a`, `a${hint}`]),
    ];
    yield* ASSORTED;
    yield* hinted
      .slice(0, 8)
      .flatMap((hint) => [
        `https://${hint}`,
        `${hint}://example.com`,
        ...hinted.slice(0, 8).map((other) => hint + other),
      ]);
  }
  const walked: string[] = [];
  for (const text of stringsOf(language)) {
    yield text;
    if (walked.push(text) === MOST_WALKED) break;
  }
  if (walked.length === 0) return true;
  for (const seed of walked.slice(0, 3)) yield* variations(seed, want.count + 8);
  yield* ASSORTED;
  return false;
}
