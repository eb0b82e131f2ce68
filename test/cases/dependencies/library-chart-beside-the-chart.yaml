summary: A StatefulSet's selector gains a label, in a chart whose library dependency is named by registry and lies in the next folder at a version that fits.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - selector
evidence: model-labelled; with the library copied into charts/, upgate itself gives kubernetes/selector-changed, and helm template shows the two selectors
source: bitnami/charts 9d122cdc90 and d526c9a5b9
base:
  charts/kit/Chart.yaml: |
    apiVersion: v2
    name: kit
    version: 2.3.0
    type: library
  charts/kit/templates/_all.tpl: |
    {{- define "kit.appsApi" -}}apps/v1{{- end -}}
    {{- define "kit.name" -}}{{ .Release.Name }}-{{ .Chart.Name }}{{- end -}}
    {{- define "kit.pick" -}}
    app: {{ .Chart.Name }}
    {{- end -}}
  charts/ledger/Chart.yaml: |
    apiVersion: v2
    name: ledger
    version: 1.0.0
    dependencies:
      - name: kit
        version: 2.x.x
        repository: oci://registry.example.com/charts
  charts/ledger/templates/set.yaml: |
    apiVersion: {{ include "kit.appsApi" . }}
    kind: StatefulSet
    metadata:
      name: {{ include "kit.name" . }}
    spec:
      serviceName: peers
      selector:
        matchLabels:
          {{- include "kit.pick" . | nindent 6 }}
      template:
        metadata:
          labels:
            {{- include "kit.pick" . | nindent 8 }}
        spec:
          containers:
            - name: main
              image: example.com/ledger:1
head:
  charts/ledger/templates/set.yaml: |
    apiVersion: {{ include "kit.appsApi" . }}
    kind: StatefulSet
    metadata:
      name: {{ include "kit.name" . }}
    spec:
      serviceName: peers
      selector:
        matchLabels:
          {{- include "kit.pick" . | nindent 6 }}
          tier: store
      template:
        metadata:
          labels:
            {{- include "kit.pick" . | nindent 8 }}
            tier: store
        spec:
          containers:
            - name: main
              image: example.com/ledger:1
