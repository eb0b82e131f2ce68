// A stateful GitHub on loopback, with one repository. `pull` and `state` are those of pull request 1.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { hunksIn, isInHunk } from "../../src/github/anchors.ts";
import { operation } from "./openapi.ts";

const REPO = "/repos/{owner}/{repo}";
const refusal = (status, message, headers = {}) => ({ status, refusal: { message }, headers });
const ok = (value, status = 200) => ({ status, value });

const emptyState = () => ({ comments: [], threads: [], reviews: [], labels: [], knownLabels: [], events: [] });
const HOME = { full_name: "example/widget" };

export async function startGitHub() {
  let seconds = 1_800_000_000;
  const now = () => new Date(++seconds * 1000).toISOString().replace(".000", "");
  const github = {
    login: "github-actions[bot]",
    isReadOnly: false,
    /** Routes that the token has no permission for. */
    denied: /^$/,
    pull: {
      number: 1,
      state: "open",
      created_at: now(),
      user: { login: "author" },
      head: { sha: "", ref: "change", repo: HOME },
      base: { ref: "main" },
    },
    /** More pull requests, each as `{ pull, state }`. */
    others: [],
    runs: [],
    /** The pull request's diff, as `{ filename, patch }`. */
    files: () => [],
    state: emptyState(),
    requests: [],
    problems: [],
    /** Given a request's index, may return `{ when: "before" | "after", status, headers }`; status 0 drops the connection. */
    fault: () => undefined,
    setLabel(name, login, state = github.state) {
      state.labels = [...state.labels.filter((label) => label !== name), name];
      github.note({ event: "labeled", actor: { login }, label: { name, color: "ededed" } }, state);
    },
    note: (event, state = github.state) => state.events.push({ id: nextId(), created_at: now(), ...event }),
    startRun(head_sha, head_repository = github.pull.head.repo) {
      const run = { event: "pull_request", head_branch: "change", head_sha, head_repository, created_at: now() };
      github.runs.unshift({ id: github.runs.length + 1, ...run });
    },
    openAnother(fields) {
      const other = { pull: { ...structuredClone(github.pull), number: 2, ...fields }, state: emptyState() };
      github.others.push(other);
      return other;
    },
  };
  const all = () => [github, ...github.others];
  const idsIn = ({ state }) => ["comments", "threads", "events"].flatMap((list) => state[list].map(({ id }) => id));
  const nextId = () => 1 + Math.max(0, ...all().flatMap(idsIn));
  const labelsOf = (state) => state.labels.map((name) => ({ name }));
  const described = ({ pull, state }) => ({ ...pull, labels: labelsOf(state) });
  const authored = (fields, id = nextId()) => ({
    id,
    html_url: `https://github.example.com/pull/1#comment-${id}`,
    user: { login: github.login },
    ...fields,
  });
  const ourComment = (list, id) => {
    const { state } = all().find((one) => one.state[list].some((comment) => comment.id === Number(id)));
    const comment = state[list].find((candidate) => candidate.id === Number(id));
    if (comment.user.login !== github.login) github.problems.push(`changed a comment of ${comment.user.login}`);
    return { state, comment };
  };
  const edit =
    (list) =>
    ({ last, body }) =>
      ok(Object.assign(ourComment(list, last).comment, { body: body.body }));
  const remove =
    (list) =>
    ({ last }) => {
      const { state, comment } = ourComment(list, last);
      state[list] = state[list].filter((other) => other !== comment);
      return ok(undefined, 204);
    };

  /** Each is given the `pull` and `state` that the path names, its `last` part, the `query` and the `body`. */
  const routes = {
    "GET /user": () =>
      github.login.endsWith("[bot]")
        ? refusal(403, "Resource not accessible by integration")
        : ok({ login: github.login, user_view_type: "private" }),
    [`GET ${REPO}/actions/runs`]: ({ query }) => {
      const runs = github.runs.filter(
        ({ head_branch, created_at }) =>
          head_branch === query.get("branch") && `>=${created_at}` >= query.get("created"),
      );
      return ok({ total_count: runs.length, workflow_runs: runs });
    },
    [`GET ${REPO}/commits/{commit_sha}/pulls`]: ({ last }) =>
      ok(
        all()
          .map(described)
          .filter(({ head, merge_commit_sha }) => [head.sha, merge_commit_sha].includes(last)),
      ),
    [`GET ${REPO}/pulls`]: ({ query }) =>
      ok(
        all()
          .map(described)
          .filter(({ state }) => state === query.get("state")),
      ),
    [`GET ${REPO}/pulls/{pull_number}`]: (named) => ok(described(named)),
    [`GET ${REPO}/pulls/{pull_number}/files`]: () => ok(github.files()),
    [`GET ${REPO}/pulls/{pull_number}/comments`]: ({ state }) => ok(state.threads),
    [`PATCH ${REPO}/pulls/comments/{comment_id}`]: edit("threads"),
    [`DELETE ${REPO}/pulls/comments/{comment_id}`]: remove("threads"),
    [`POST ${REPO}/pulls/{pull_number}/reviews`]: ({ pull, state, body: { comments, commit_id } }) => {
      const isInDiff = (comment) =>
        github
          .files()
          .some(
            ({ filename, patch = "" }) =>
              filename === comment.path && hunksIn(patch).some((hunk) => isInHunk(hunk, comment)),
          );
      if (commit_id !== pull.head.sha || !comments.every(isInDiff)) return refusal(422, "Line could not be resolved");
      for (const comment of comments) state.threads.push(authored(comment));
      return ok({ id: state.reviews.push(comments.length) });
    },
    [`GET ${REPO}/issues/{issue_number}/comments`]: ({ state }) => ok(state.comments),
    [`POST ${REPO}/issues/{issue_number}/comments`]: ({ state, body }) =>
      ok(state.comments[state.comments.push(authored(body)) - 1], 201),
    [`PATCH ${REPO}/issues/comments/{comment_id}`]: edit("comments"),
    [`DELETE ${REPO}/issues/comments/{comment_id}`]: remove("comments"),
    [`GET ${REPO}/issues/{issue_number}/events`]: ({ state }) => ok(state.events),
    [`POST ${REPO}/issues/{issue_number}/labels`]: ({ state, body }) => {
      for (const name of body.labels) if (!state.labels.includes(name)) github.setLabel(name, github.login, state);
      return ok(labelsOf(state));
    },
    [`DELETE ${REPO}/issues/{issue_number}/labels/{name}`]: ({ state, last: name }) => {
      if (!state.labels.includes(name)) return refusal(404, "Label does not exist");
      state.labels = state.labels.filter((label) => label !== name);
      return ok(labelsOf(state));
    },
    [`GET ${REPO}/labels/{name}`]: ({ last: name }) =>
      github.state.knownLabels.includes(name) ? ok({ name }) : refusal(404, "Not Found"),
    [`POST ${REPO}/labels`]: ({ body: { name } }) =>
      github.state.knownLabels.includes(name)
        ? refusal(422, "already_exists")
        : github.state.knownLabels.push(name) && ok({ name }, 201),
  };

  function answer(method, url, body) {
    if (url.pathname === "/api/graphql") return { status: 200, body: { data: { viewer: { login: github.login } } } };
    const patternOf = (route) =>
      new RegExp(
        `^${route
          .replace(" ", " /api/v3")
          .replace(/\{(\w+_(id|number))\}/g, "(\\d+)")
          .replace(/\{\w+\}/g, "([^/]+)")}$`,
      );
    const route = Object.keys(routes).find((candidate) => patternOf(candidate).test(`${method} ${url.pathname}`));
    if (!route) return github.problems.push(`no route for ${method} ${url.pathname}`) && refusal(404, "Not Found");
    const contract = operation(...route.split(" "));
    github.problems.push(...contract.checkRequest(url.searchParams, body));
    if ((method !== "GET" && github.isReadOnly) || github.denied.test(route))
      return refusal(403, "Resource not accessible by integration");
    if (body?.body?.length > 65_536)
      return github.problems.push("a body is too long") && refusal(422, "Body is too long");
    const number = Number(/(?:pulls|issues)\/(\d+)/.exec(url.pathname)?.[1] ?? 1);
    const { pull, state } = all().find((one) => one.pull.number === number);
    const last = decodeURIComponent(patternOf(route).exec(`${method} ${url.pathname}`).at(-1));
    const result = routes[route]({ pull, state, last, query: url.searchParams, body });
    if (result.refusal) return result;
    const [page, size] = [Number(url.searchParams.get("page") ?? 1), Number(url.searchParams.get("per_page") ?? 30)];
    const isPaged = method === "GET" && Array.isArray(result.value);
    const reply = contract.reply(
      result.status,
      isPaged ? result.value.slice((page - 1) * size, page * size) : result.value,
    );
    github.problems.push(...reply.problems);
    url.searchParams.set("page", String(page + 1));
    return {
      status: result.status,
      body: reply.body,
      headers: isPaged && result.value.length > page * size ? { link: `<${url}>; rel="next"` } : {},
    };
  }

  const server = createServer(async (request, response) => {
    const [url, sent] = [new URL(request.url, github.url), await text(request)];
    const fault = github.fault(github.requests.push(`${request.method} ${url.pathname}`) - 1);
    const real =
      fault?.when === "before" ? undefined : answer(request.method, url, sent ? JSON.parse(sent) : undefined);
    if (fault?.status === 0) return response.destroy();
    const {
      status,
      headers,
      body,
      refusal: refused,
    } = fault ? refusal(fault.status, "Injected fault", fault.headers) : real;
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(refused ?? body));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  github.url = `http://127.0.0.1:${server.address().port}`;
  github.stop = () => server.close();
  github.writes = () => github.requests.filter((request) => !request.startsWith("GET") && !request.endsWith("graphql"));
  return github;
}
