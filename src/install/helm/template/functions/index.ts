// Every function that Helm 4's templates have.
import { BUILT_INS } from "./builtins.ts";
import { COLLECTIONS } from "./collections.ts";
import { ENCODINGS } from "./encodings.ts";
import { NUMBERS } from "./numbers.ts";
import { PATTERNS } from "./patterns.ts";
import type { Functions, TemplateFunction } from "./signature.ts";
import { STRINGS } from "./strings.ts";

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

const PLAIN: Functions = { ...BUILT_INS, ...STRINGS, ...PATTERNS, ...NUMBERS, ...COLLECTIONS, ...ENCODINGS };

/** These have a twin, such as `mustMerge`, that returns an error where they panic. Either way the render ends. */
const WITH_TWIN =
  words(`append push prepend first last rest initial reverse compact chunk slice has without uniq merge mergeOverwrite deepCopy
  toYaml toJson toRawJson toPrettyJson regexMatch regexFind regexFindAll regexSplit regexReplaceAll regexReplaceAllLiteral`);

/** The functions whose result depends only on their arguments. */
export const FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(
  Object.entries(PLAIN).flatMap(([name, run]) => {
    const twin = `must${name.charAt(0).toUpperCase()}${name.slice(1)}`;
    return (WITH_TWIN.has(name) ? [name, twin] : [name]).map((spelling) => [spelling, run] as const);
  }),
);

/** These only copy or scan a text, which costs far less than visiting each character, as the others are taken to do. */
export const COPYING =
  words(`indent nindent trim trimPrefix trimSuffix hasPrefix hasSuffix replace repeat print println toString
  list tuple dict set append push prepend ternary not empty eq ne len kindIs kindOf typeIs typeOf b64enc sha1sum sha256sum sha512sum`);

/** Each call gives another value. */
export const RANDOM =
  words(`randAlphaNum randAlpha randAscii randNumeric randBytes uuidv4 bcrypt htpasswd encryptAES genPrivateKey genCA genCAWithKey
  genSelfSignedCert genSelfSignedCertWithKey genSignedCert genSignedCertWithKey`);

/** These depend on the clock or on chance, or are left out since no object's shape depends on them. They give an unknown. */
export const UNEVALUATED =
  words(`now ago date dateInZone date_in_zone dateModify date_modify mustDateModify must_date_modify toDate mustToDate htmlDate
  htmlDateInZone unixEpoch durationRound randInt shuffle derivePassword decryptAES buildCustomCert toToml mustToToml fromToml call`);

/** The evaluator has these itself, since they reach other templates or the cluster, or choose by an unknown's truth. */
const OF_EVALUATOR = words("and or default coalesce include tpl required fail lookup");

export function isFunction(name: string): boolean {
  return FUNCTIONS.has(name) || OF_EVALUATOR.has(name) || RANDOM.has(name) || UNEVALUATED.has(name);
}
