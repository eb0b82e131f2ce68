import { setTimeout as sleep } from "node:timers/promises";
import { getOctokit } from "@actions/github";

export type Octokit = ReturnType<typeof getOctokit>;

export interface Client {
  readonly octokit: Octokit;
  readonly repo: { readonly owner: string; readonly repo: string };
  /** How long the whole run may still wait for GitHub. */
  readonly patience: { leftMs: number };
}

interface HttpFailure {
  readonly status?: number;
  readonly message?: string;
  readonly response?: { readonly headers: Readonly<Record<string, string | undefined>> };
}

const REQUEST_TIMEOUT_MS = 20_000;
const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 250;
const PATIENCE_MS = 90_000;

export function connect(token: string, repository: string): Client {
  const [owner = "", repo = ""] = repository.split("/");
  // Octokit would print a deprecation notice from the server as it came.
  const octokit = getOctokit(token, {
    baseUrl: process.env.GITHUB_API_URL,
    log: { debug() {}, info() {}, warn() {}, error() {} },
  });
  octokit.hook.before("request", (options) => {
    options.request = { ...options.request, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
  });
  return { octokit, repo: { owner, repo }, patience: { leftMs: PATIENCE_MS } };
}

export const statusOf = (error: unknown): number | undefined => (error as HttpFailure).status;

/** How long to wait before trying again; undefined if trying again is pointless. */
function pauseAfter(error: unknown, attempt: number): number | undefined {
  const { status = 500, message = "", response } = error as HttpFailure;
  const headers = response?.headers ?? {};
  if (headers["retry-after"]) return Number(headers["retry-after"]) * 1000;
  if ((status === 403 || status === 429) && headers["x-ratelimit-remaining"] === "0")
    return Math.max(0, Number(headers["x-ratelimit-reset"]) * 1000 - Date.now()) + 1000;
  if (status === 429 || (status === 403 && /rate limit/i.test(message))) return 60_000;
  return status >= 500 || status === 408 ? FIRST_PAUSE_MS * 4 ** attempt : undefined;
}

export const isTransient = (error: unknown): boolean => pauseAfter(error, 0) !== undefined;

/** A write that failed may still have happened, so what is retried is never one request: `task` must read before it writes. */
export async function persistently<Result>(
  { patience }: Pick<Client, "patience">,
  task: () => Promise<Result>,
): Promise<Result> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await task();
    } catch (error) {
      const pause = pauseAfter(error, attempt);
      if (pause === undefined || !(pause <= patience.leftMs) || attempt + 1 === ATTEMPTS) throw error;
      patience.leftMs -= pause;
      await sleep(pause);
    }
  }
}

/** Undefined where GitHub says no for good. */
export async function unlessRefused<Result>(request: Promise<Result>): Promise<Result | undefined> {
  try {
    return await request;
  } catch (error) {
    if (isTransient(error)) throw error;
    return undefined;
  }
}
