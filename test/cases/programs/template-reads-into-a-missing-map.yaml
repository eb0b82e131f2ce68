summary: Template reads into a missing map.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - nope
evidence: helm template
base:
  c/Chart.yaml: |
    apiVersion: v2
    name: c
    version: 1.0.0
  c/templates/w.yaml: |
    {{- if .Values.crds.install }}
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      names:
        kind: Widget
        plural: widgets
      scope: Namespaced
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
                  size:
                    type: integer
                    maximum: 10
    {{- end }}
  c/values.yaml: |
    crds:
      install: true
head:
  c/templates/w.yaml: |
    {{- if (or .Values.nope.x true) }}
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      names:
        kind: Widget
        plural: widgets
      scope: Namespaced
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
                  size:
                    type: integer
                    maximum: 10
    {{- end }}
