summary: A released chart's version becomes 0.0.0, to be filled in when it is packaged.
expect: clean
count: 0
passes: true
bump: none
evidence: model-labelled
baseTag: v1.2.0
base:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.2.0
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kiln}
    data:
      mode: plain
head:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 0.0.0
