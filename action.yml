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
runs:
  using: node24
  main: dist/index.js
