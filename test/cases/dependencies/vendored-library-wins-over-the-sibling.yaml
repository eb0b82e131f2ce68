summary: A selector switches from one named template to another. They are the same in the copy under charts/, which Helm uses, and differ in the sibling folder.
expect: clean
count: 0
passes: true
bump: none
evidence: 'helm 4.2.0: helm template gives the same objects on both sides'
base:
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
  charts/ledger/Chart.yaml: |
    apiVersion: v2
    name: ledger
    version: 1.0.0
    dependencies:
      - name: kit
        version: 2.x.x
        repository: oci://registry.example.com/charts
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
  charts/ledger/charts/kit/Chart.yaml: |
    apiVersion: v2
    name: kit
    version: 2.1.0
    type: library
  charts/ledger/charts/kit/templates/_kit.tpl: |
    {{- define "kit.selector" -}}
    app: {{ .Chart.Name }}
    {{- end -}}
    {{- define "kit.labels" -}}
    {{ include "kit.selector" . }}
    {{- end -}}
head:
  charts/ledger/Chart.yaml: |
    apiVersion: v2
    name: ledger
    version: 1.0.1
    dependencies:
      - name: kit
        version: 2.x.x
        repository: oci://registry.example.com/charts
  charts/ledger/templates/set.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: {{ .Release.Name }}-ledger
    spec:
      serviceName: peers
      selector:
        matchLabels:
          {{- include "kit.labels" . | nindent 6 }}
      template:
        metadata:
          labels:
            {{- include "kit.labels" . | nindent 8 }}
        spec:
          containers:
            - name: main
              image: example.com/ledger:1
