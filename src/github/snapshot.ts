import { type Client, unlessRefused } from "./client.ts";
import { isSummary, type State, stateIn } from "./state.ts";

export interface Comment {
  readonly id: number;
  readonly body: string;
}

export interface Thread extends Comment {
  readonly url: string;
  /** Where it stands in the head; nothing once a push has outdated it. */
  readonly path?: string | undefined;
  readonly line?: number | null | undefined;
  readonly side?: string | undefined;
  readonly hasReplies: boolean;
}

/** One time that a label was set. */
export interface Setting {
  readonly id: number;
  readonly at: string;
  readonly by: string | undefined;
  readonly isOurs: boolean;
  readonly isBeforeNewBase: boolean;
}

/** Where a pull request comes from. */
interface PullOrigin {
  readonly repository: string | undefined;
  readonly branch: string;
  readonly author: string | undefined;
  readonly openedAt: string;
}

/** A pull request as it stands. Of comments, only those that the token's own identity wrote. */
export interface Snapshot {
  readonly headCommit: string;
  readonly baseBranch: string;
  readonly isOpen: boolean;
  readonly origin: PullOrigin;
  readonly labels: readonly string[];
  /** The last time that each label, in lower case, was set; undefined if the events can't be read. */
  readonly labelled: ReadonlyMap<string, Setting> | undefined;
  readonly summaries: readonly Comment[];
  readonly state: State | undefined;
  readonly threads: readonly Thread[];
}

export const WORKFLOW_IDENTITY = "github-actions[bot]";

interface Author {
  readonly login?: string;
}

/** A person's token can ask who it is. An App's, the workflow's own among them, can only do so through GraphQL. */
export async function loginOf({ octokit }: Client): Promise<string> {
  const user = await unlessRefused(octokit.rest.users.getAuthenticated());
  if (user) return user.data.login;
  const answer = await unlessRefused(
    octokit.request(`POST ${process.env.GITHUB_GRAPHQL_URL ?? "/graphql"}`, { query: "{ viewer { login } }" }),
  );
  const login: string = answer?.data?.data?.viewer?.login ?? WORKFLOW_IDENTITY;
  return login.endsWith("[bot]") ? login : `${login}[bot]`;
}

async function settingsOf({ octokit, repo }: Client, number: number, identity: string): Promise<Snapshot["labelled"]> {
  const issue = { ...repo, issue_number: number, per_page: 100 };
  const events = await unlessRefused(octokit.paginate(octokit.rest.issues.listEvents, issue));
  if (!events) return undefined;
  const lastNewBase = events.findLastIndex(({ event }) => event === "base_ref_changed");
  return new Map(
    events.flatMap((event, index) => {
      if (event.event !== "labeled" || !("label" in event)) return [];
      const { id, created_at: at, actor, label } = event;
      const setting = {
        id,
        at,
        by: actor?.login,
        isOurs: actor?.login === identity,
        isBeforeNewBase: index < lastNewBase,
      };
      return [[label.name.toLowerCase(), setting] as const];
    }),
  );
}

export async function readSnapshot(client: Client, number: number, identity: string): Promise<Snapshot> {
  const { octokit, repo } = client;
  const isOurs = ({ user }: { readonly user: Author | null }): boolean => user?.login === identity;
  const pull = { ...repo, pull_number: number };
  const comments = await octokit.paginate(octokit.rest.issues.listComments, {
    ...repo,
    issue_number: number,
    per_page: 100,
  });
  const summaries = comments
    .filter(isOurs)
    .map(({ id, body = "" }) => ({ id, body }))
    .filter(({ body }) => isSummary(body));
  const onLines = await octokit.paginate(octokit.rest.pulls.listReviewComments, { ...pull, per_page: 100 });
  const answered = new Set(onLines.map((comment) => comment.in_reply_to_id));
  const threads = onLines.filter(isOurs).map(({ id, body, html_url: url, path, line, side }) => ({
    id,
    body,
    url,
    path,
    line,
    side,
    hasReplies: answered.has(id),
  }));
  // Last, so that a push is noticed as late as it can be.
  const { head, base, state, labels, user, created_at: openedAt } = (await octokit.rest.pulls.get(pull)).data;
  // Of two runs at once, only one may have seen the approval.
  const states = summaries.map(({ body }) => stateIn(body));
  return {
    headCommit: head.sha,
    baseBranch: base.ref,
    isOpen: state !== "closed",
    origin: { repository: head.repo?.full_name, branch: head.ref, author: user?.login, openedAt },
    labels: labels.map(({ name }) => name),
    labelled: labels.length > 0 ? await settingsOf(client, number, identity) : new Map(),
    summaries,
    state: states.find((one) => one?.approval) ?? states[0],
    threads,
  };
}

export function hasLabel(labels: readonly string[], name: string): boolean {
  return labels.some((label) => label.toLowerCase() === name.toLowerCase());
}
