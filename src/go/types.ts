// A file's type declarations, with the markers that controller-gen reads above them.

import type { Node } from "web-tree-sitter";
import { keyed } from "../data/collections.ts";
import type { Name } from "./expressions.ts";
import { partsOf } from "./expressions.ts";
import { syntaxReader, unquoted } from "./module.ts";

export interface GoLine {
  readonly line: number;
  readonly text: string;
}

/** Pointers make no difference to a schema, so they are left out. */
export type GoType =
  | Name
  | { readonly is: "list" | "map"; readonly of: GoType }
  | { readonly is: "struct"; readonly fields: readonly GoField[] }
  | { readonly is: "unknown" };

/** A named type or a field. */
export interface Marked extends GoLine {
  readonly name: string;
  readonly type: GoType;
  /** The type as it is written, unless that is a struct. */
  readonly spelling: string;
  readonly markers: readonly GoLine[];
}

export interface GoField extends Marked {
  /** Undefined if its own fields are inlined. */
  readonly json: string | undefined;
  readonly isOmittable: boolean;
}

const DEEPEST_TYPE = 50;

export const readTypes = syntaxReader((root) => {
  // The root starts at the file's first token.
  const lines = `${"\n".repeat(root.startPosition.row)}${root.text}`.split("\n");
  const lineAt = (row: number): GoLine => ({ line: row + 1, text: lines[row] ?? "" });

  /** Markers may stand in a comment of their own, before the documentation. */
  function markersAbove(row: number): GoLine[] {
    let first = row;
    while (first > 0 && /^\s*(\/\/|$)/.test(lines[first - 1] as string)) first--;
    return Array.from({ length: row - first }, (_, index) => lineAt(first + index)).filter(({ text }) =>
      /^\s*\/\/\s*\+/.test(text),
    );
  }

  function marked(node: Node, name: string, depth: number): Marked {
    const written = node.childForFieldName("type");
    const type = typeOf(written, depth + 1);
    const spelling = written?.text.replace(/\{[\s\S]*/, "") ?? "";
    return { ...lineAt(node.startPosition.row), name, type, spelling, markers: markersAbove(node.startPosition.row) };
  }

  function fieldsOf(declaration: Node, depth: number): GoField[] {
    const names = declaration
      .childrenForFieldName("name")
      .filter(({ isNamed }) => isNamed)
      .map(({ text }) => text);
    const [tagged = "", ...options] =
      /\bjson:"([^"]*)"/.exec(unquoted(declaration.childForFieldName("tag")?.text ?? ""))?.[1]?.split(",") ?? [];
    const isInlined = options.includes("inline") || (names.length === 0 && tagged === "");
    const isOmittable = options.includes("omitempty") || options.includes("omitzero");
    return (names.length > 0 ? names : [declaration.childForFieldName("type")?.text ?? ""]).map((name) => ({
      ...marked(declaration, name, depth),
      json: isInlined ? undefined : tagged || name,
      isOmittable,
    }));
  }

  function typeOf(node: Node | null | undefined, depth: number): GoType {
    const inner = (field: string): GoType => typeOf(node?.childForFieldName(field), depth + 1);
    switch (depth > DEEPEST_TYPE ? undefined : node?.type) {
      case "type_identifier":
        return { is: "name", name: node?.text ?? "" };
      case "qualified_type":
        return {
          is: "name",
          qualifier: node?.childForFieldName("package")?.text,
          name: node?.childForFieldName("name")?.text ?? "",
        };
      case "pointer_type":
      case "parenthesized_type":
        return typeOf(partsOf(node)[0], depth + 1);
      case "generic_type":
        return inner("type");
      case "slice_type":
      case "array_type":
        return { is: "list", of: inner("element") };
      case "map_type":
        return { is: "map", of: inner("value") };
      case "struct_type": {
        const declarations = partsOf(partsOf(node)[0]).filter(({ type }) => type === "field_declaration");
        return { is: "struct", fields: declarations.flatMap((declaration) => fieldsOf(declaration, depth)) };
      }
      default:
        return { is: "unknown" };
    }
  }

  const specs = partsOf(root).flatMap((node) => (node.type === "type_declaration" ? partsOf(node) : []));
  return {
    types: keyed(specs.map((spec) => marked(spec, spec.childForFieldName("name")?.text ?? "", 0))),
    hasError: root.hasError,
  };
});
