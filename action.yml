name: upgate
description: Tells whether a change breaks the people who already run your Kubernetes operator.
branding:
  icon: shield
  color: blue
inputs:
  token:
    description: Writes comments and labels, and fetches the base. A read-only token is enough for the verdict.
    default: ${{ github.token }}
  mode:
    description: pr or release. By default, pr for pull requests, merge queues and pushes to branches, and release for the rest.
  base:
    description: The revision to compare with. By default, the event's base or the last release.
  config:
    description: The configuration file, as a path in the head revision.
    default: .upgate.yaml
  path:
    description: The checkout's folder under the workspace, if actions/checkout was given a path.
  fail-on:
    description: The lowest level that fails the step, unless the finding is declared. One of warning, breaking, blocker and never.
    default: breaking
  comment:
    description: Whether to write the summary comment and the review threads.
    default: "true"
  labels:
    description: Whether to set the labels for breaks and blockers. The approval label is read either way.
    default: "true"
  fetch:
    description: Whether to download the charts, remote bases and bundle images that the change needs.
    default: "false"
  charts:
    description: Folders of charts, packaged or unpacked, to take dependencies and pins from. A path on each line.
  values:
    description: Values files to try on both sides of each chart. A path on each line.
  objects:
    description: Files or folders of custom resources to run through the head. A path on each line.
outputs:
  verdict:
    description: blocker, breaking, warning or clean.
  passed:
    description: true if the gate passes.
  required-bump:
    description: major, minor, patch or none.
  next-version:
    description: The last release with the required bump, if both are known.
  report:
    description: The path of the JSON report.
  sarif:
    description: The path of a SARIF report for code scanning, without the breaks that are declared.
  notes:
    description: Upgrade notes in Markdown.
  notes-file:
    description: The path of a file with the upgrade notes.
  summary:
    description: The summary comment's Markdown, also where none is posted.
runs:
  using: node24
  main: dist/index.js
