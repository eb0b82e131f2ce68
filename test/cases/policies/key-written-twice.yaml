summary: A helper gains a label that a template also writes. Helm takes the last; kustomize, and so Flux, refuses the document.
expect: warning
count: 1
passes: true
bump: none
mentions:
  - app.kubernetes.io/instance
evidence: kustomize 5.8.1 on the output of helm template; the level is model-labelled
source: dragonflydb/dragonfly-operator#220
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/values.yaml: |
    {}
  charts/widget/templates/_helpers.tpl: |
    {{- define "widget.labels" -}}
    app.kubernetes.io/name: widget
    {{- end }}
  charts/widget/templates/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: widget-metrics
      labels:
        app.kubernetes.io/instance: {{ .Release.Name }}
        {{- include "widget.labels" . | nindent 4 }}
    rules:
      - nonResourceURLs: [/metrics]
        verbs: [get]
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/templates/_helpers.tpl: |
    {{- define "widget.labels" -}}
    app.kubernetes.io/name: widget
    app.kubernetes.io/instance: {{ .Release.Name }}
    {{- end }}
