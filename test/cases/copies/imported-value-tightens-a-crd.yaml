summary: Imported value tightens a crd.
expect: breaking
mentions:
  - size
count: 1
passes: false
bump: major
evidence: helm template
base:
  c/Chart.yaml: |
    apiVersion: v2
    name: c
    version: 1.0.0
    dependencies:
    - name: s
      version: 1.0.0
      import-values: [data]
  c/charts/s/Chart.yaml: |
    apiVersion: v2
    name: s
    version: 1.0.0
  c/charts/s/values.yaml: |
    exports: {data: {max: 10}}
  c/templates/w.yaml: |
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
                    maximum: {{ .Values.max }}
head:
  c/charts/s/values.yaml: |
    exports: {data: {max: 5}}
