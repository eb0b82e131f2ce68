summary: Only a library is edited. The chart that takes it from file://../kit gets another pod label, and keeps its selector.
expect: clean
count: 0
passes: true
bump: patch
evidence: 'helm 4.2.0: helm template with each side''s library gives one selector'
base:
  charts/kit/Chart.yaml: |
    apiVersion: v2
    name: kit
    version: 2.1.0
    type: library
  charts/kit/templates/_kit.tpl: |
    {{- define "kit.selector" -}}
    app: {{ .Chart.Name }}
    {{- end -}}
    {{- define "kit.labels" -}}
    {{ include "kit.selector" . }}
    {{- end -}}
  charts/ledger/Chart.yaml: |
    apiVersion: v2
    name: ledger
    version: 1.0.0
    dependencies:
      - name: kit
        version: 2.x.x
        repository: file://../kit
  charts/ledger/templates/set.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: {{ .Release.Name }}-ledger
    spec:
      serviceName: peers
      selector:
        matchLabels:
          {{- include "kit.selector" . | nindent 6 }}
      template:
        metadata:
          labels:
            {{- include "kit.labels" . | nindent 8 }}
        spec:
          containers:
            - name: main
              image: example.com/ledger:1
head:
  charts/kit/Chart.yaml: |
    apiVersion: v2
    name: kit
    version: 2.2.0
    type: library
  charts/kit/templates/_kit.tpl: |
    {{- define "kit.selector" -}}
    app: {{ .Chart.Name }}
    {{- end -}}
    {{- define "kit.labels" -}}
    {{ include "kit.selector" . }}
    tier: store
    {{- end -}}
