import { expect, test } from "vitest";
import { compare, deploymentWith, rulesOf } from "../../support/manifests.ts";

const withContainer = (fields) => ({
  "a.yaml": deploymentWith(`{spec: {template: {spec: {containers: [{name: manager, image: widget, ${fields}}]}}}}`),
});

test.each([
  ["resources: {requests: {cpu: 1000m}, limits: {cpu: 1}}", false],
  ["resources: {requests: {cpu: 1001m}, limits: {cpu: 1}}", true],
  ["resources: {requests: {cpu: 1}, limits: {cpu: null}}", false],
  ["ports: [{containerPort: 65535}]", false],
  ["ports: [{containerPort: 65536}]", true],
  ["ports: [{containerPort: 1, name: fifteen-letters}]", false],
  ["ports: [{containerPort: 1, name: sixteen--letters}]", true],
])("a container with %s is refused: %s", async (fields, isRefused) => {
  expect(rulesOf(await compare(withContainer("args: []"), withContainer(fields)))).toEqual(
    isRefused ? ["kubernetes/object-refused"] : [],
  );
});
