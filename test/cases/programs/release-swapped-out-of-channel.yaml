summary: To block one edge, a release is swapped for a later one in a channel, so its clusters get VersionNotFound.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - 7.1.6
evidence: model-labelled by docs/verdicts.md and facts/cincinnati.md
source: openshift/cincinnati-graph-data#73
base:
  version: |
    1.0.0
  channels/fast-7.2.yaml: |
    name: fast-7.2
    versions:
      - 7.1.6+amd64
      - 7.2.0
      - 7.2.1
head:
  channels/fast-7.2.yaml: |
    name: fast-7.2
    versions:
      - 7.1.8+amd64
      - 7.2.0
      - 7.2.1
  blocked-edges/7.2.0.yaml: |
    to: 7.2.0
    from: 7\.1\..*
