// Finds what a program takes where users set nothing, and the values that it lets them choose from.
import type { Node } from "web-tree-sitter";
import { NAMES_CHOICES, NAMES_DEFAULT, NAMES_DEFAULTS_FUNCTION, NAMES_GATES } from "../data/conventions.ts";
import { partsOf } from "./expressions.ts";
import type { DeclarationFinder, GoFile, Spotted } from "./written.ts";
import { bodyOf, callAt, keyedIn, literalOf, spotted, topValuesIn } from "./written.ts";

const DEEPEST_FIELD = 5;

/** A value, or each field of a struct. `metav1.Duration{Duration: …}` is one value. */
function defaultsIn(file: GoFile, name: string, value: Node, depth = 0): Spotted[] {
  const isMap = /^&?map\[/.test(value.text);
  const fields = isMap || depth === DEEPEST_FIELD ? [] : keyedIn(value);
  if (fields.length > 0)
    return fields.flatMap(([key, inner]) =>
      defaultsIn(file, key.text === "Duration" ? name : `${name}.${key.text}`, inner, depth + 1),
    );
  const isDuration = /\btime\.[A-Z]/.test(value.text);
  return [
    {
      kind: "default",
      at: value,
      name: literalOf(name),
      spelling: name,
      default: file.expressionOf(value),
      isDuration,
    },
  ];
}

const namedDefaults: DeclarationFinder = (file) =>
  topValuesIn(file.root).flatMap(([name, value]) =>
    value && NAMES_DEFAULT.test(name) ? defaultsIn(file, name, value) : [],
  );

/** The struct that a function such as `Defaults` returns, or builds in a variable that it returns. */
const returnedDefaults: DeclarationFinder = (file) =>
  partsOf(file.root).flatMap((declaration) => {
    const name = declaration.type === "function_declaration" ? (declaration.childForFieldName("name")?.text ?? "") : "";
    const last = NAMES_DEFAULTS_FUNCTION.test(name)
      ? partsOf(partsOf(declaration.childForFieldName("body"))[0]).at(-1)
      : undefined;
    const [returned] = last?.type === "return_statement" ? partsOf(partsOf(last)[0]) : [];
    const value = returned?.type === "identifier" ? file.bindingOf(returned)?.value : returned;
    return value && bodyOf(value) ? defaultsIn(file, `${name}()`, value) : [];
  });

const tablesOfChoices: DeclarationFinder = (file) =>
  topValuesIn(file.root).flatMap(([table, value]) => {
    if (!value || !NAMES_CHOICES.test(table) || NAMES_GATES.test(table)) return [];
    const isSet = value.type === "call_expression" && /^sets\.New/.test(value.text);
    const type = value.childForFieldName("type")?.text ?? "";
    const listed = isSet ? callAt(value).args : type.startsWith("[") ? partsOf(bodyOf(value)) : [];
    const choices = type.startsWith("map[") ? keyedIn(value).map(([key]) => key) : listed;
    return choices.map((choice) => ({ ...spotted(file, "choice", choice), table }));
  });

export const SETTING_FINDERS = [namedDefaults, returnedDefaults, tablesOfChoices];
