import type { Node } from "web-tree-sitter";
import { partsOf, UNKNOWN } from "./expressions.ts";
import type { DeclarationFinder, GoFile, Spotted } from "./written.ts";
import { bodyOf, callsNamed, literalOf, literalsIn, spotted, valueOfField } from "./written.ts";

const METRIC_OPTIONS = /^\w+\.(Counter|Gauge|Histogram|Summary|Untyped|TimingHistogram|)Opts$/;
const METRIC_LIBRARY = /prometheus|metrics/;

function metricOf({ expressionOf }: GoFile, options: Node): Spotted {
  const [namespace, subsystem, name] = ["Namespace", "Subsystem", "Name"].map((key) => valueOfField(options, key));
  const args = [
    ...[namespace, subsystem].map((part) => (part ? expressionOf(part) : literalOf(""))),
    expressionOf(name),
  ];
  return {
    kind: "metric",
    at: name ?? options,
    name: { is: "call", callee: { is: "name", name: "BuildFQName" }, args },
    spelling: name?.text ?? "",
    default: UNKNOWN,
  };
}

const inOptions: DeclarationFinder = (file) =>
  literalsIn(file.root).flatMap(({ node, type }) => {
    const options = type.replace(/^(\[\]|map\[\w+\])\*?/, "");
    if (!METRIC_OPTIONS.test(options) || !file.isImportOf(options.split(".")[0], METRIC_LIBRARY)) return [];
    const each =
      options === type
        ? [node]
        : partsOf(bodyOf(node)).flatMap((element) => element.descendantsOfType("literal_value")[0] ?? []);
    return each.map((one) => metricOf(file, one));
  });

const inDescriptions: DeclarationFinder = (file) =>
  callsNamed(file, /^NewDesc$/).flatMap(({ node, receiver, args: [name] }) =>
    name && file.isImportOf(receiver?.text, METRIC_LIBRARY) ? [spotted(file, "metric", name, UNKNOWN, node)] : [],
  );

export const METRIC_FINDERS = [inOptions, inDescriptions];
