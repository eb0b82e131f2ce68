summary: A value goes whose own row in the released reference says that it is deprecated.
expect: breaking
mentions: [legacyPort]
declaredBy: deprecation
count: 1
passes: true
bump: major
evidence: model-labelled
baseTag: v1.2.0
base:
  chart/Chart.yaml: |
    {apiVersion: v2, name: kiln, version: 1.2.0}
  chart/values.yaml: |
    port: 8080
    legacyPort: 8081
  chart/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kiln}
    data:
      port: {{ .Values.port | quote }}
      legacy-port: {{ .Values.legacyPort | quote }}
  docs/values.md: |
    | Value | Meaning |
    | --- | --- |
    | `port` | Where it listens. Use it in place of the deprecated second port. |
    | `legacyPort` | **Deprecated.** A second port. |
head:
  chart/values.yaml: |
    port: 8080
  chart/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kiln}
    data:
      port: {{ .Values.port | quote }}
