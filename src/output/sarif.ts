import { sarifFingerprints } from "../migrations/stored.ts";
import type { Report } from "../model/report.ts";
import { mainPlaceOf } from "../model/report.ts";
import type { Level } from "../model/rule.ts";
import { RULES } from "../rulebook/rules.ts";

const LEVELS: Readonly<Record<Level, string>> = {
  blocker: "error",
  breaking: "error",
  warning: "warning",
  note: "note",
};

function locationOf(file: string, line: number): unknown {
  const uri = Buffer.from(file).toString().split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } };
}

/** In a SARIF message, brackets make links and braces placeholders. */
const plain = (text: string): string => text.replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");

function notification(level: string, text: string, file: string, line: number): unknown {
  return { level, message: { text: plain(text) }, locations: [locationOf(file, line)] };
}

export function toSarif({ findings, checked, skipped, unchecked }: Report): unknown {
  const rules = RULES.filter(({ id }) => findings.some(({ rule }) => rule === id));
  const driver = {
    name: "upgate",
    rules: rules.map(({ id, title, why, fix, level }) => ({
      id,
      shortDescription: { text: plain(title) },
      fullDescription: { text: plain(why) },
      help: { text: plain(fix) },
      defaultConfiguration: { level: LEVELS[level] },
    })),
  };
  const results = findings.map((finding) => {
    const { rule, level, message, fix, declared, subject, path, witness, values } = finding;
    const main = mainPlaceOf(finding);
    return {
      ruleId: rule,
      ruleIndex: rules.findIndex(({ id }) => id === rule),
      level: LEVELS[level],
      message: { text: plain(level === "note" ? message : `${message} ${fix}`) },
      locations: [locationOf(main.file, main.line)],
      ...(main !== finding && { relatedLocations: [locationOf(finding.file, finding.line)] }),
      partialFingerprints: sarifFingerprints(finding),
      ...(declared && { suppressions: [{ kind: "external", justification: declared.reason }] }),
      properties: { level, subject, path, witness, values },
    };
  });
  const toolExecutionNotifications = [
    ...unchecked.map(({ file, line, reason }) => notification("error", `Not checked: ${reason}`, file, line)),
    ...skipped.map(({ file, reason }) => notification("note", `Skipped: ${reason}`, file, 1)),
  ];
  const invocations = [{ executionSuccessful: unchecked.length === 0, toolExecutionNotifications }];
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, invocations, results, properties: { checked, skipped } }],
  };
}
