summary: A vendored chart gets a minor update, and now fails only if a free-form map is set without the one key that it is meant to hold.
expect: warning
mentions: [web]
cause: dependency
count: 1
passes: true
bump: minor
evidence: model-labelled
source: netobserv/network-observability-operator 71df8239905e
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
    web: {}
  charts/kiln/charts/probe/templates/web.yaml: |
    {{- if .Values.web }}
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: probe}
    data:
      web: {{ toJson .Values.web | quote }}
    {{- end }}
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
  charts/kiln/charts/probe/templates/web.yaml: |
    {{- if .Values.web }}
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: probe}
    data:
      web: {{ toJson .Values.web | quote }}
      first: {{ keys .Values.web.users | first | quote }}
    {{- end }}
