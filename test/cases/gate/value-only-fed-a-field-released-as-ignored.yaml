summary: A value only fed a field that the last release describes as ignored, and the template stops passing it on.
expect: breaking
mentions: [glaze]
declaredBy: deprecation
count: 1
passes: true
bump: major
evidence: model-labelled
source: NVIDIA/gpu-operator 28d5a6152330
baseTag: v1.2.0
base:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.2.0
  charts/kiln/values.yaml: |
    heat: 900
  charts/kiln/crds/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: kilns.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Kiln, plural: kilns}
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  heat: {type: integer}
                  glaze: {type: string, description: "Deprecated: has no effect any more, and is ignored."}
  charts/kiln/templates/kiln.yaml: |
    apiVersion: example.com/v1
    kind: Kiln
    metadata: {name: main}
    spec:
      heat: {{ .Values.heat }}
      {{- with .Values.glaze }}
      glaze: {{ . }}
      {{- end }}
head:
  charts/kiln/templates/kiln.yaml: |
    apiVersion: example.com/v1
    kind: Kiln
    metadata: {name: main}
    spec:
      heat: {{ .Values.heat }}
