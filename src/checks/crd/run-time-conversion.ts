// Some operators write their conversion webhook into the CRD when they start, so no manifest shows it.

import { perObject } from "../../data/cache.ts";
import { isDocOrTest, isUnshipped, SETS_UP_CONVERSION } from "../../data/conventions.ts";
import { type Finding, inContext } from "../../model/finding.ts";
import type { Tree } from "../../tree/tree.ts";
import { storageLosesData, webhookRemoved } from "./crd-rules.ts";

const isOperatorCode = (path: string): boolean =>
  /\.(go|rs|java|kt|py)$/.test(path) && !isUnshipped(path) && !isDocOrTest(path);

const setsUpConversion = perObject(
  (tree: Tree): boolean =>
    tree.search(tree.paths().filter(isOperatorCode), (text) => SETS_UP_CONVERSION.test(text)).length > 0,
);

export function inLightOfConversionCode(finding: Finding, head: Tree): Finding {
  const restsOnNoWebhook = finding.rule === storageLosesData || finding.rule === webhookRemoved;
  return restsOnNoWebhook && setsUpConversion(head) ? inContext(finding, { mayConvertAtRunTime: true }) : finding;
}
