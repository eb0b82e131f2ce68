import { parse } from "yaml";
import { chartFile } from "./charts.ts";
import { read } from "./docs.ts";

export const EXPRESSIONS = parse(read("test/install/helm/expressions.yaml"));

/** A chart whose one object holds what the template prints. */
export const chartPrinting = (template) => ({
  "Chart.yaml": chartFile("widget"),
  "values.yaml":
    'on1: true\nempty: ""\ntext: words\nnothing: null\ncount: 4\nhalf: 0.5\nbig: 1000000\nlist: [1, 1, b]\nmap: {a: {x: "y"}, b-c: "on"}\n',
  "files/a.txt": "one\ntwo\n",
  "templates/_e.tpl": template,
  "templates/a.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  out: {{ include "widget/templates/_e.tpl" . | replace "<no value>" "" | b64enc | quote }}\n`,
});

export const printedIn = ({ value }) => Buffer.from(value.data.out, "base64").toString();
