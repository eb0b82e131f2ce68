// Finds flags, whichever library declares them.
import type { Node } from "web-tree-sitter";
import { perObject } from "../data/cache.ts";
import { UNKNOWN } from "./expressions.ts";
import { unquoted } from "./module.ts";
import type { DeclarationFinder, GoCall, GoFile, Spotted } from "./written.ts";
import { callAt, callsNamed, literalOf, literalsIn, spotted, valueOfField } from "./written.ts";

const FLAG_TYPE =
  /^(Bool|Bytes(?:Base64|Hex)|Count|Duration|Float(?:32|64)|U?[iI]nt(?:8|16|32|64)?|IP(?:Mask|Net)?|String(?:To(?:String|Int|Int64))?|Text|Time|Func|BoolFunc)?(?:Slice|Array)?(Var)?(PF?)?$/;

const isText = (node: Node | undefined): boolean => node?.type.endsWith("string_literal") === true;

function isFlagSet(file: GoFile, node: Node | null | undefined, depth = 0): boolean {
  if (!node || depth > 8) return false;
  const last = (named: Node | null): string => (named?.childForFieldName("field") ?? named)?.text ?? "";
  if (node.type === "call_expression") return /(FlagSet|Flags)$/.test(last(node.childForFieldName("function")));
  if (node.type === "selector_expression")
    return /^CommandLine$|flag/i.test(last(node)) || flagSetFields(file).includes(last(node));
  if (node.type !== "identifier") return /^&?(\w+\.)?FlagSet\{/.test(node.text);
  const binding = file.bindingOf(node);
  if (!binding)
    return (
      file.isImportOf(node.text, /^flag$|\/pflag$/) ||
      (!file.isImportOf(node.text, /./) && /flag|^fs$/i.test(node.text))
    );
  if (binding.type) return binding.type.endsWith("FlagSet");
  return binding.value ? isFlagSet(file, binding.value, depth + 1) : /flag|^fs$/i.test(node.text);
}

const flagSetFields = perObject(({ root }: GoFile) =>
  [...root.text.matchAll(/(\w+)\s+\*?\w+\.FlagSet\b/g)].map(([, name]) => name),
);

const shorthandAt = (file: GoFile, letter: Node | undefined, at: Node): Spotted[] =>
  letter && letter.text !== '""' ? [{ ...spotted(file, "flag", letter, UNKNOWN, at), isShorthand: true }] : [];

/** The flag package, pflag, and whatever has their methods. */
const inFlagSets: DeclarationFinder = (file) =>
  callsNamed(file, FLAG_TYPE).flatMap(({ node, name: method, receiver, args }) => {
    const [, type, intoVariable, hasShorthand] = FLAG_TYPE.exec(method) ?? [];
    const nameAt = Number(Boolean(intoVariable));
    const hasDefault = type !== undefined && !/Count|Func/.test(type);
    const least = nameAt + Number(Boolean(hasShorthand)) + Number(hasDefault) + 2;
    const name = args[nameAt];
    const looksLikeFlag = intoVariable !== undefined && args[0]?.text.startsWith("&") === true && isText(name);
    if (!name || !receiver || args.length < least || !(looksLikeFlag || isFlagSet(file, receiver))) return [];
    const value = hasDefault ? file.expressionOf(args[least - 2]) : UNKNOWN;
    return [
      { ...spotted(file, "flag", name, value, node), isDuration: type === "Duration" },
      ...shorthandAt(file, hasShorthand ? args[nameAt + 1] : undefined, node),
    ];
  });

/** The calls that follow one in a chain, as in `a().b().c()`. */
function chainedTo({ parent }: Node): GoCall[] {
  const next = parent?.type === "selector_expression" ? parent.parent : undefined;
  return next?.type === "call_expression" ? [callAt(next), ...chainedTo(next)] : [];
}

const ofKingpin: DeclarationFinder = (file) =>
  callsNamed(file, /^Flag$/).flatMap(({ node, args: [name, help, more] }): Spotted[] => {
    const chain = chainedTo(node);
    if (!name || !help || more || !(file.imports(/kingpin/) || chain.length > 0)) return [];
    const argumentsOf = (method: RegExp): readonly Node[] => chain.find((call) => method.test(call.name))?.args ?? [];
    const [[value, further], [letter]] = [argumentsOf(/^Default$/), argumentsOf(/^Short$/)];
    const choices = [...argumentsOf(/^Enums?$/), ...argumentsOf(/^Enums?Var$/).slice(1)];
    return [
      spotted(file, "flag", name, further ? UNKNOWN : file.expressionOf(value), node),
      ...shorthandAt(file, letter, node).map((flag) => ({ ...flag, name: literalOf(flag.spelling.slice(1, -1)) })),
      ...(isText(name) ? choices : []).map((choice) => ({
        ...spotted(file, "choice", choice),
        table: `--${unquoted(name.text)}`,
      })),
    ];
  });

/** A wrapper that takes a flag's name first, and its choices last. */
const choicesOfWrappers: DeclarationFinder = (file) =>
  callsNamed(file, /Enums?Var$/).flatMap(({ args: [name, ...rest] }) => {
    const choices = name && isText(name) ? rest.slice(rest.findLastIndex(({ text }) => text.startsWith("&")) + 1) : [];
    return choices.map((choice) => ({ ...spotted(file, "choice", choice), table: `--${unquoted(name?.text ?? "")}` }));
  });

const ofUrfave: DeclarationFinder = (file) =>
  (file.imports(/urfave\/cli/) ? literalsIn(file.root) : []).flatMap(({ node, type }) => {
    const name = /^\w+\.\w+Flag$/.test(type) ? valueOfField(node, "Name") : undefined;
    return name
      ? [
          {
            ...spotted(file, "flag", name, file.expressionOf(valueOfField(node, "Value"))),
            isDuration: type.includes("Duration"),
          },
        ]
      : [];
  });

const dashed = (name: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "-").toLowerCase();

/** kong, go-flags and go-arg. */
const inStructTags: DeclarationFinder = ({ root }) =>
  (/[` ](help|long):"/.test(root.text) ? root.descendantsOfType("field_declaration") : []).flatMap(
    (field): Spotted[] => {
      const [own, tags] = [field.childForFieldName("name")?.text, field.childForFieldName("tag")?.text ?? ""];
      const tag = (key: string): string | undefined => new RegExp(`[\` ]${key}:"([^"]*)"`).exec(tags)?.[1];
      const isOfKong =
        tag("help") !== undefined && [tag("cmd"), tag("arg"), tag("embed")].every((one) => one === undefined);
      const name =
        tag("long") ??
        /--([\w-]+)/.exec(tag("arg") ?? "")?.[1] ??
        (own && isOfKong ? (tag("name") ?? dashed(own)) : undefined);
      const value = tag("default");
      return name
        ? [
            {
              kind: "flag",
              at: field,
              name: literalOf(name),
              spelling: name,
              default: value === undefined ? UNKNOWN : literalOf(value),
            },
          ]
        : [];
    },
  );

export const FLAG_FINDERS = [inFlagSets, ofKingpin, choicesOfWrappers, ofUrfave, inStructTags];
