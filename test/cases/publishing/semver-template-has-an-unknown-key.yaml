summary: Semver template has an unknown key.
expect: blocker
mentions:
  - Stabel
count: 1
passes: false
bump: patch
evidence: model-labelled from operator-registry
base:
  t.yaml: |
    Schema: olm.semver
    Stable:
      Bundles:
      - Image: registry.example.com/widget:v1.0.0
head:
  t.yaml: |
    Schema: olm.semver
    Stabel:
      Bundles: []
    DefaultChannelTypePreference: minor
    GenerateMajorChannels: false
    Stable:
      Bundles:
      - Image: registry.example.com/widget:v1.0.0
      - Image: registry.example.com/widget:v1.0.1
