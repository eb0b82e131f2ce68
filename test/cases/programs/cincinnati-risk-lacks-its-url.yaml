summary: A conditional block has no url, so the service can read it neither as a block nor as a risk.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - 4.14.2
evidence: "model-labelled: openshift/cincinnati cincinnati/src/plugins/internal/graph_builder/openshift_secondary_metadata_parser/plugin.rs: a plain block may have only to and from, a conditional one needs url, name, message and matchingRules, and a file that is neither fails to load"
base:
  version: |
    1.2.0
  channels/stable-4.14.yaml: |
    name: stable-4.14
    versions:
      - 4.14.1
      - 4.14.2
      - 4.14.3
head:
  blocked-edges/4.14.2-DimWick.yaml: |
    to: 4.14.2
    from: 4[.]14[.]1[+].*
    name: DimWick
    message: Wicks go dim.
    matchingRules:
      - type: Always
