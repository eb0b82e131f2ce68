// A value that can't be known is a numbered mark in a string. install/unknown.ts says what each stands for.

export const MARK_START = "\ue000";
export const MARK_END = "\ue001";
export const MARK = /\ue000(\d+)\ue001/g;

export function withoutMarks(text: string, replacement = "…"): string {
  return text.replace(MARK, replacement);
}
