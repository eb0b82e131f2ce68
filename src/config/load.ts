import { type Config, DEFAULT_CONFIG } from "./config.ts";

/** The parser is loaded only for repositories that have a configuration. Throws `UsageError`. */
export async function loadConfig(file: string, text: string | undefined): Promise<Config> {
  return text === undefined ? DEFAULT_CONFIG : (await import("./parse.ts")).parseConfig(file, text);
}
