// A stateful GitHub on loopback, with one repository and one pull request.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { hunksIn, isInHunk } from "../../src/github/anchors.ts";
import { operation } from "./openapi.ts";

const REPO = "/repos/{owner}/{repo}";
const refusal = (status, message, headers = {}) => ({ status, refusal: { message }, headers });
const ok = (value, status = 200) => ({ status, value });

export async function startGitHub() {
  const github = {
    login: "github-actions[bot]",
    isReadOnly: false,
    pull: { number: 1, head: { sha: "" }, base: { ref: "main" } },
    /** The pull request's diff, as `{ filename, patch }`. */
    files: () => [],
    state: { comments: [], threads: [], reviews: [], labels: [], knownLabels: [], events: [] },
    requests: [],
    problems: [],
    /** Given a request's index, may return `{ when: "before" | "after", status, headers }`; status 0 drops the connection. */
    fault: () => undefined,
    setLabel(name, login) {
      github.state.labels.push(name);
      github.state.events.push({ id: nextId(), event: "labeled", actor: { login }, label: { name, color: "ededed" } });
    },
  };
  const nextId = () =>
    1 + Math.max(0, ...["comments", "threads", "events"].flatMap((list) => github.state[list].map(({ id }) => id)));
  const labels = () => github.state.labels.map((name) => ({ name }));
  const authored = (fields, id = nextId()) => ({
    id,
    html_url: `https://github.example.com/pull/1#comment-${id}`,
    user: { login: github.login },
    ...fields,
  });
  const edit =
    (list) =>
    (id, { body }) => {
      const comment = github.state[list].find((candidate) => candidate.id === Number(id));
      if (comment.user.login !== github.login) github.problems.push(`edited a comment of ${comment.user.login}`);
      return ok(Object.assign(comment, { body }));
    };

  const routes = {
    "GET /user": () =>
      github.login.endsWith("[bot]")
        ? refusal(403, "Resource not accessible by integration")
        : ok({ login: github.login, user_view_type: "private" }),
    [`GET ${REPO}/pulls`]: () => ok([github.pull]),
    [`GET ${REPO}/pulls/{pull_number}`]: () => ok({ ...github.pull, labels: labels() }),
    [`GET ${REPO}/pulls/{pull_number}/files`]: () => ok(github.files()),
    [`GET ${REPO}/pulls/{pull_number}/comments`]: () => ok(github.state.threads),
    [`PATCH ${REPO}/pulls/comments/{comment_id}`]: edit("threads"),
    [`POST ${REPO}/pulls/{pull_number}/reviews`]: (_number, { comments, commit_id }) => {
      const isInDiff = (comment) =>
        github
          .files()
          .some(
            ({ filename, patch = "" }) =>
              filename === comment.path && hunksIn(patch).some((hunk) => isInHunk(hunk, comment)),
          );
      if (commit_id !== github.pull.head.sha || !comments.every(isInDiff))
        return refusal(422, "Line could not be resolved");
      for (const comment of comments) github.state.threads.push(authored(comment));
      return ok({ id: github.state.reviews.push(comments.length) });
    },
    [`GET ${REPO}/issues/{issue_number}/comments`]: () => ok(github.state.comments),
    [`POST ${REPO}/issues/{issue_number}/comments`]: (_number, { body }) =>
      ok(github.state.comments[github.state.comments.push(authored({ body })) - 1], 201),
    [`PATCH ${REPO}/issues/comments/{comment_id}`]: edit("comments"),
    [`DELETE ${REPO}/issues/comments/{comment_id}`]: (id) => {
      github.state.comments = github.state.comments.filter((comment) => comment.id !== Number(id));
      return ok(undefined, 204);
    },
    [`GET ${REPO}/issues/{issue_number}/events`]: () => ok(github.state.events),
    [`POST ${REPO}/issues/{issue_number}/labels`]: (_number, body) => {
      for (const name of body.labels) if (!github.state.labels.includes(name)) github.setLabel(name, github.login);
      return ok(labels());
    },
    [`DELETE ${REPO}/issues/{issue_number}/labels/{name}`]: (name) => {
      if (!github.state.labels.includes(name)) return refusal(404, "Label does not exist");
      github.state.labels = github.state.labels.filter((label) => label !== name);
      return ok(labels());
    },
    [`GET ${REPO}/labels/{name}`]: (name) =>
      github.state.knownLabels.includes(name) ? ok({ name }) : refusal(404, "Not Found"),
    [`POST ${REPO}/labels`]: (_none, { name }) =>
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
    const described = operation(...route.split(" "));
    github.problems.push(...described.checkRequest(url.searchParams, body));
    if (method !== "GET" && github.isReadOnly) return refusal(403, "Resource not accessible by integration");
    if (body?.body?.length > 65_536)
      return github.problems.push("a body is too long") && refusal(422, "Body is too long");
    const result = routes[route](decodeURIComponent(patternOf(route).exec(`${method} ${url.pathname}`).at(-1)), body);
    if (result.refusal) return result;
    const [page, size] = [Number(url.searchParams.get("page") ?? 1), Number(url.searchParams.get("per_page") ?? 30)];
    const isPaged = method === "GET" && Array.isArray(result.value);
    const reply = described.reply(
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
