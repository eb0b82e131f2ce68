// Whether a description says that the thing which it describes is deprecated or ignored, and not some other thing.

const SENTENCE_START = String.raw`(?:^|[.!:;([\n] *)[\W_]{0,6}`;
const ITSELF = "this(?: (?:field|option|setting|property|parameter|value|flag|key))?|it";
const IDLE = `(?:(?:is|has been|will be) (?:now |currently )?)?(?:ignored|unused|no longer (?:used|honou?red|supported|read|has any effect))|(?:now )?has no effect`;
/** "It is ignored if…" describes a value that works. */
const NO_CONDITION = String.raw`(?= *(?:$|[.,;!)\n]|and\b|any ?more\b|by the\b|as of\b|since\b))(?![^.\n]*\b(?:if|when|unless)\b)`;

const subjectsFor = (name: string): string => (/^[\w-]+$/.test(name) ? `${ITSELF}|${name}["'\x60]?` : ITSELF);

/** Each name has a pattern of its own, which takes far longer to compile than this takes to try. */
const MAY_SAY_SO = /deprecated|ignored|unused|longer|effect/i;

function from(text: string, pattern: string): string | undefined {
  if (!MAY_SAY_SO.test(text)) return undefined;
  const index = text.search(new RegExp(pattern, "i"));
  return index < 0 ? undefined : text.slice(index).replace(/^\W+/, "");
}

/** The text from where it says so. `name` is what the thing is called. */
export function deprecationIn(text: string, name: string): string | undefined {
  return from(
    text,
    String.raw`${SENTENCE_START}deprecated\b|\b(?:${subjectsFor(name)}|and) (?:is|has been|was) (?:now )?deprecated\b`,
  );
}

export function disuseIn(text: string, name: string): string | undefined {
  const flat = text.replace(/\s*\n\s*/g, " ");
  return from(
    flat,
    `${SENTENCE_START}(?:(?:${subjectsFor(name)}) )?(?:(?:is )?deprecated,? and )?(?:${IDLE})${NO_CONDITION}`,
  );
}

export const saysItIsGoing = (text: string, name: string): boolean =>
  (deprecationIn(text, name) ?? disuseIn(text, name)) !== undefined;

/** "The default is `a`. Deprecated: use b." speaks of the field. */
function wordsOnValue(value: string): RegExp {
  const quoted = String.raw`(?<![\w-])["'\x60]?${value.replace(/\W/g, "\\$&")}["'\x60]?(?![\w-])`;
  const after = String.raw`(?: value| mode| option)?(?:[^\w.]{0,4}deprecated\b(?!:)|\s*\(deprecated\b|\s(?:is|has been)\s(?:now )?deprecated\b)`;
  return new RegExp(`${quoted}${after}|deprecated(?: values?)?: *${quoted}(?! instead)`, "gi");
}

/** For one of the values that a field allows. */
export const saysValueIsGoing = (text: string, value: string): boolean =>
  value !== "" && MAY_SAY_SO.test(text) && wordsOnValue(value).test(text);

export const withoutWordsOnValue = (text: string, value: string): string => text.replace(wordsOnValue(value), "");
