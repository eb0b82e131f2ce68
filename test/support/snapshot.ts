import { proofOf } from "../../src/output/evidence.ts";

const indented = (text) => text.trimEnd().replace(/^/gm, "    ");

/** Every finding of a report: its level, rule, line, message and proof. */
export function snapshotOf({ findings, unchecked }) {
  const lines = findings.flatMap((finding) => {
    const { level, rule, file, line, subject, path = "", message, cause, declared, repeats } = finding;
    const traits = [cause, declared && `declared by ${declared.by}`, repeats && `${repeats.length} more`].filter(
      Boolean,
    );
    const proof = proofOf(finding);
    const heading = `${level} ${rule} ${file}:${line} ${subject} ${path}`.trimEnd();
    return [
      heading + (traits.length > 0 ? ` (${traits.join(", ")})` : ""),
      `  ${message}`,
      ...(proof ? [indented(proof.yaml)] : []),
    ];
  });
  return [...lines, ...unchecked.map(({ file, line, reason }) => `unchecked ${file}:${line}: ${reason}`)].join("\n");
}
