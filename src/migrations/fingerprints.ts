// The first two releases made a finding's fingerprint from its message. This works those out from today's facts.

import { digestOf } from "../data/digest.ts";
import type { Json } from "../data/json.ts";
import { canonical } from "../data/json.ts";
import { withoutMarks } from "../data/marks.ts";
import type { Finding } from "../model/finding.ts";
import { whereOf } from "../model/message.ts";
import type { Approvable } from "../model/report.ts";
import type { Assessed } from "../model/stages.ts";
import { subjectText } from "../model/subject.ts";
import { listed, settingsWords } from "./released-words.ts";
import { OF_CRDS } from "./wording/crds.ts";
import { OF_OBJECTS } from "./wording/objects.ts";
import { OF_PACKAGES } from "./wording/packages.ts";
import { OF_RELEASES } from "./wording/releases.ts";
import { OF_VALUES } from "./wording/values.ts";
import type { ReleasedWords } from "./wording.ts";

const WORDINGS = new Map(
  [...OF_CRDS, ...OF_OBJECTS, ...OF_PACKAGES, ...OF_RELEASES, ...OF_VALUES].map((wording) => [wording.rule, wording]),
);

const released: ReleasedWords = {
  text: ({ rule, facts }, at) => WORDINGS.get(rule)?.text(facts, at, released) ?? "",
  extent: ({ rule, facts }) => WORDINGS.get(rule)?.extent?.(facts, released),
  whole(finding) {
    const { values, release, edge, architecture } = finding.context;
    const parts = [
      architecture && `On ${architecture},`,
      edge && `Upgrading from ${listed(edge.from)} to ${edge.to}:`,
      released.text(finding, whereOf(finding.site)),
      values && `This is with ${settingsWords(values)}.`,
      release && `This is for a release named ${release.name}, in the namespace ${release.namespace}.`,
    ];
    return withoutMarks(parts.filter(Boolean).join(" "));
  },
};

function extentOf(finding: Finding): Json | undefined {
  const [own, names = []] = [released.extent(finding), finding.context.edge?.names];
  return names.length > 1 ? [own ?? null, ...names] : own;
}

const isCutShort = (text: string): boolean => /…| and \d+ more\b/.test(text);

/** The second release added this sentence to one message. */
const ADDED_LATER = " Without -0 it leaves out versions with a vendor's suffix.";

/** Nothing for a rule that came later. */
export function releasedKeysOf({ finding, level, standing, storedIn }: Assessed): Omit<Approvable, "fingerprint"> {
  if (!WORDINGS.has(finding.rule)) return {};
  const text =
    released.whole(finding) +
    (standing.is === "unreleased" ? ` Users of ${standing.release} aren't affected.` : "") +
    (storedIn === undefined ? "" : ` Release ${storedIn} stored it.`);
  const wording = [finding.rule.id, subjectText(finding.site.subject), finding.site.path, text].join("\n");
  const extent = extentOf(finding);
  const former = extent !== undefined && isCutShort(text) ? `${wording}\n${canonical(extent)}` : wording;
  const first = wording.replace(ADDED_LATER, "");
  return {
    formerFingerprint: digestOf(former),
    ...(first !== former && { firstFingerprint: digestOf(first) }),
    ...(extent !== undefined && level === "breaking" && { extent: digestOf(canonical(extent)) }),
  };
}
