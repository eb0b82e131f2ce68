summary: A value that the last release's values.yaml marked as deprecated is no longer read.
expect: breaking
mentions: [glaze]
declaredBy: deprecation
count: 1
passes: true
bump: major
evidence: model-labelled
baseTag: v1.2.0
base:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.2.0
  charts/kiln/values.yaml: |
    heat: 900
    # Deprecated: will be removed.
    glaze: matte
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kiln}
    data:
      heat: {{ .Values.heat | quote }}
      glaze: {{ .Values.glaze | quote }}
head:
  charts/kiln/values.yaml: |
    heat: 900
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kiln}
    data:
      heat: {{ .Values.heat | quote }}
