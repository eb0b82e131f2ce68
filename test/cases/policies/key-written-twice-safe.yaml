summary: A label moves from the template into the helper.
expect: clean
count: 0
passes: true
bump: none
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
  charts/widget/templates/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: widget-metrics
      labels:
        {{- include "widget.labels" . | nindent 4 }}
    rules:
      - nonResourceURLs: [/metrics]
        verbs: [get]
