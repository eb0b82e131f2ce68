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
}

/** A pull request as it stands. Of comments, only those that the token's own identity wrote. */
export interface Snapshot {
  readonly headCommit: string;
  readonly labels: readonly string[];
  /** The last time that each label, in lower case, was set; undefined if the events can't be read. */
  readonly labelled: ReadonlyMap<string, { readonly id: number; readonly isOurs: boolean }> | undefined;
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

export async function readSnapshot({ octokit, repo }: Client, number: number, identity: string): Promise<Snapshot> {
  const isOurs = (author: Author | null | undefined): boolean => author?.login === identity;
  const ours = (
    comments: readonly (Omit<Thread, "url" | "body"> & { body?: string; html_url: string; user: Author | null })[],
  ): Snapshot["threads"] =>
    comments
      .filter(({ user }) => isOurs(user))
      .map(({ id, body = "", html_url: url, path, line, side }) => ({ id, body, url, path, line, side }));
  const [issue, pull] = [
    { ...repo, issue_number: number, per_page: 100 },
    { ...repo, pull_number: number },
  ];
  const summaries = ours(await octokit.paginate(octokit.rest.issues.listComments, issue)).filter(({ body }) =>
    isSummary(body),
  );
  const threads = ours(await octokit.paginate(octokit.rest.pulls.listReviewComments, { ...pull, per_page: 100 }));
  // Last, so that a push is noticed as late as it can be.
  const { data } = await octokit.rest.pulls.get(pull);
  const events =
    data.labels.length > 0 ? await unlessRefused(octokit.paginate(octokit.rest.issues.listEvents, issue)) : [];
  const labelled = events?.flatMap((event) =>
    event.event === "labeled" && "label" in event
      ? [[event.label.name.toLowerCase(), { id: event.id, isOurs: isOurs(event.actor) }] as const]
      : [],
  );
  return {
    headCommit: data.head.sha,
    labels: data.labels.map(({ name }) => name),
    labelled: labelled && new Map(labelled),
    summaries,
    state: stateIn(summaries[0]?.body),
    threads,
  };
}

export function hasLabel(labels: readonly string[], name: string): boolean {
  return labels.some((label) => label.toLowerCase() === name.toLowerCase());
}
