summary: A vendored chart renames a value, and the parent's ci values file sets the old one.
expect: breaking
mentions: [interval]
count: 1
passes: false
bump: major
evidence: model-labelled
base:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.0.0
    dependencies:
    - {name: probe, version: 2.1.0, repository: "https://charts.example.com"}
  charts/kiln/charts/probe/Chart.yaml: |
    apiVersion: v2
    name: probe
    version: 2.1.0
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kiln}
    data:
      mode: plain
  charts/kiln/charts/probe/values.yaml: |
    interval: 30s
  charts/kiln/charts/probe/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: probe}
    data:
      every: {{ .Values.interval | quote }}
  charts/kiln/ci/fast-values.yaml: |
    probe: {interval: 5s}
head:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.0.0
    dependencies:
    - {name: probe, version: 2.2.0, repository: "https://charts.example.com"}
  charts/kiln/charts/probe/Chart.yaml: |
    apiVersion: v2
    name: probe
    version: 2.2.0
  charts/kiln/charts/probe/values.yaml: |
    period: 30s
  charts/kiln/charts/probe/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: probe}
    data:
      every: {{ .Values.period | quote }}
