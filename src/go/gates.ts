// Finds feature gates: Kubernetes' own kind, OpenTelemetry's, and plain maps.
import type { Node } from "web-tree-sitter";
import { NAMES_GATES } from "../data/conventions.ts";
import { partsOf, UNKNOWN } from "./expressions.ts";
import type { DeclarationFinder, GoFile, Spotted } from "./written.ts";
import { bodyOf, callsNamed, keyedIn, literalOf, literalsIn, spotted, topValuesIn, valueOfField } from "./written.ts";

const GATE_TABLE = /^map\[(\w+\.)?Feature\](\w+\.)?(FeatureSpec|VersionedSpecs)$/;
const GATE_SPEC = /^(\w+\.)?(FeatureSpec|VersionedSpecs)$/;

/** Of versioned specs, the last is the one in force. */
function gateOf(file: GoFile, key: Node, specs: Node): Spotted {
  const versions = partsOf(bodyOf(specs)).filter(({ type }) => type === "literal_element");
  const spec = versions.length > 0 ? partsOf(versions.at(-1))[0] : specs;
  const value = valueOfField(spec, "Default");
  const isLocked = valueOfField(spec, "LockToDefault")?.text === "true";
  return {
    ...spotted(file, "gate", key, value ? file.expressionOf(value) : bodyOf(specs) ? literalOf(false) : UNKNOWN),
    isLocked,
  };
}

const inSpecs: DeclarationFinder = (file) =>
  literalsIn(file.root).flatMap(({ node, type }) => {
    if (GATE_TABLE.test(type)) return keyedIn(node).map(([key, specs]) => gateOf(file, key, specs));
    const statement = GATE_SPEC.test(type) ? node.parent?.parent : undefined;
    const key = partsOf(statement?.childForFieldName("left"))[0]?.childForFieldName("index");
    return key ? [gateOf(file, key, node)] : [];
  });

const byStage: DeclarationFinder = (file) =>
  callsNamed(file, /^(Must)?Register$/).flatMap(({ node, args: [name, second] }) => {
    const stage = /^\w+\.Stage(\w+)$/.exec(second?.text ?? "")?.[1];
    const isOn = literalOf(stage === "Beta" || stage === "Stable");
    return name && stage ? [{ ...spotted(file, "gate", name, isOn, node), isLocked: stage === "Stable" }] : [];
  });

const inPlainMaps: DeclarationFinder = (file) =>
  topValuesIn(file.root).flatMap(([name, value]) => {
    const type = value?.childForFieldName("type")?.text ?? "";
    const isOfGates = NAMES_GATES.test(name) && type.startsWith("map[") && !GATE_TABLE.test(type);
    return (isOfGates ? keyedIn(value) : []).map(([key, item]) =>
      spotted(file, "gate", key, file.expressionOf(valueOfField(item, "Default") ?? item)),
    );
  });

export const GATE_FINDERS = [inSpecs, byStage, inPlainMaps];
