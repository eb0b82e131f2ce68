summary: The graph data's schema version rises, and update services that only know the old one stop building the graph.
expect: warning
count: 1
passes: true
bump: patch
mentions:
  - 1.1.0
evidence: model-labelled from the report
source: openshift/cincinnati-graph-data#1078
base:
  version: |
    1.0.0
  channels/fast-7.2.yaml: |
    name: fast-7.2
    versions:
      - 7.1.6
      - 7.2.0
      - 7.2.1
head:
  version: |
    1.1.0
