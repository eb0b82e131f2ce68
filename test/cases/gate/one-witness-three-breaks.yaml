summary: A flag becomes a map, and the new branch needs three new values; the same witness, which sets a key that the base never had, is reported as three more breaks.
expect: breaking
mentions:
  - tls.auto
count: 1
passes: false
bump: major
evidence: model-labelled; helm stops at the first required, and in the base tls.auto was a boolean
source: "bitnami/charts 9d122cdc90: five breaks with one witness"
base:
  safe/Chart.yaml: |
    apiVersion: v2
    name: safe
    version: 1.0.0
  safe/values.yaml: |
    tls:
      enabled: false
      auto: false
  safe/templates/tls.yaml: |
    {{- if .Values.tls.enabled }}
    apiVersion: v1
    kind: Secret
    metadata:
      name: vault-tls
    stringData:
      mode: {{ if .Values.tls.auto }}made{{ else }}given{{ end }}
    {{- end }}
head:
  safe/values.yaml: |
    tls:
      enabled: false
      auto:
        enabled: true
      ca: ""
      cert: ""
      key: ""
  safe/templates/tls.yaml: |
    {{- if .Values.tls.enabled }}
    apiVersion: v1
    kind: Secret
    metadata:
      name: vault-tls
    stringData:
    {{- if .Values.tls.auto.enabled }}
      mode: made
    {{- else }}
      mode: given
      ca: {{ required "give a ca" .Values.tls.ca }}
      cert: {{ required "give a cert" .Values.tls.cert }}
      key: {{ required "give a key" .Values.tls.key }}
    {{- end }}
    {{- end }}
