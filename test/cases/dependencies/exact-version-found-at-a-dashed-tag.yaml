summary: A chart with no lock raises its library from one exact version to the next, which changes the selector. Both are only at tags like kit-2.1.0; the folder has moved on to 3.0.0.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - selector
evidence: 'helm 4.2.0: helm template with each tag''s library gives two selectors'
released:
  - tag: kit-2.1.0
    files:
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
  - tag: kit-2.2.0
    files:
      charts/kit/Chart.yaml: |
        apiVersion: v2
        name: kit
        version: 2.2.0
        type: library
      charts/kit/templates/_kit.tpl: |
        {{- define "kit.selector" -}}
        app: {{ .Chart.Name }}
        tier: store
        {{- end -}}
        {{- define "kit.labels" -}}
        {{ include "kit.selector" . }}
        {{- end -}}
baseTag: kit-3.0.0
base:
  charts/kit/Chart.yaml: |
    apiVersion: v2
    name: kit
    version: 3.0.0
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
        version: 2.1.0
        repository: https://charts.example.com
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
  charts/ledger/Chart.yaml: |
    apiVersion: v2
    name: ledger
    version: 1.0.1
    dependencies:
      - name: kit
        version: 2.2.0
        repository: https://charts.example.com
