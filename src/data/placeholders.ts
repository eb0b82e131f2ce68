const PLACEHOLDER =
  /\$[{(A-Z]|\{\{|<[\w -]+>|[%@][A-Za-z_]{3,}[%@]|__\w+__|\b[A-Z]+_[A-Z_]+\b|^[A-Z]{4,}$|REPLACE|PLACEHOLDER/;

/** Whether a text holds something that a project's own scripts fill in before the file is used. */
export const isFilledInLater = (text: string): boolean => PLACEHOLDER.test(text);
