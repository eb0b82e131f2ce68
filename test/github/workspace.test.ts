import { afterEach, expect, test, vi } from "vitest";
import { openWorkspace } from "../../src/github/workspace.ts";
import { git, repositoryWith } from "../support/repository.ts";

const SERVER = "https://github.example.com";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["another host", "https://mirror.example.com/", "AUTHORIZATION: basic eC1hY2Nlc3MtdG9rZW46dG9rZW4="],
  ["the server itself", `${SERVER}/`, "AUTHORIZATION: bearer kept"],
])("with a git header for %s, one set of credentials goes to the server", (_name, url, sent) => {
  const repo = repositoryWith({});
  git(repo, "config", `http.${url}.extraheader`, "AUTHORIZATION: bearer kept");
  vi.stubEnv("GITHUB_SERVER_URL", SERVER);
  expect(openWorkspace(repo, "", "token").ask("config", "--get-urlmatch", "http.extraheader", `${SERVER}/a/b`)).toBe(
    sent,
  );
});
