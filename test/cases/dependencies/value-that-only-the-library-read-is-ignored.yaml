summary: A template builds its image by hand, in place of the sibling library's named template, which alone read image.digest.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - image.digest
evidence: 'helm 4.2.0: helm template with the library copied in and image.digest set shows the digest on the base, and not on the head'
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
    {{- define "kit.image" -}}
    {{ .Values.image.repository }}{{ with .Values.image.digest }}@{{ . }}{{ else }}:{{ .Values.image.tag }}{{ end }}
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
              image: {{ include "kit.image" . }}
  charts/ledger/values.yaml: |
    image:
      repository: example.com/ledger
      tag: 1.0.0
      digest: ''
head:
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
              image: {{ .Values.image.repository }}:{{ .Values.image.tag }}
