// Helm's and Docker's own files. Credential helpers are programs, and aren't run.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Json } from "../data/json.ts";
import { entriesOf, get, listAt, textAt } from "../data/json.ts";
import { parseYaml } from "../yaml/parse.ts";

function settingsAt(path: string): Json {
  try {
    return parseYaml(readFileSync(path, "utf8"));
  } catch {
    return null;
  }
}

const helmFile = (...path: string[]): string =>
  join(
    process.env.HELM_CONFIG_HOME || join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "helm"),
    ...path,
  );

function basicAuthorization(entry: Json | undefined): string | undefined {
  const [auth, username, password] = ["auth", "username", "password"].map((key) => textAt(entry, key));
  const encoded = auth || (username && Buffer.from(`${username}:${password ?? ""}`).toString("base64"));
  return encoded ? `Basic ${encoded}` : undefined;
}

/** For an address in a repository that was added with `helm repo add`. */
export function repositoryAuthorization(url: URL): string | undefined {
  const repositories = listAt(
    settingsAt(process.env.HELM_REPOSITORY_CONFIG || helmFile("repositories.yaml")),
    "repositories",
  );
  const isOwn = (entry: Json): boolean => `${url.href}/`.startsWith(`${textAt(entry, "url")?.replace(/\/+$/, "")}/`);
  return repositories.filter(isOwn).map(basicAuthorization).find(Boolean);
}

export function registryAuthorization(host: string): string | undefined {
  const files = [
    process.env.HELM_REGISTRY_CONFIG || helmFile("registry", "config.json"),
    join(process.env.DOCKER_CONFIG || join(homedir(), ".docker"), "config.json"),
  ];
  return files
    .flatMap((file) => entriesOf(get(settingsAt(file), "auths")))
    .filter(([name]) => name.replace(/^https?:\/\/|\/.*$/g, "") === host)
    .map(([, entry]) => basicAuthorization(entry))
    .find(Boolean);
}
