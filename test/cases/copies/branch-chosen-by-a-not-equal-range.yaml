summary: Branch chosen by a not equal range.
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
                    maximum: {{ if semverCompare "!=1.30" .Capabilities.KubeVersion.Version }}10{{ else }}20{{ end }}
  c/values.yaml: |
    l: {a: b}
head:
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
                    maximum: {{ if semverCompare "!=1.30" .Capabilities.KubeVersion.Version }}5{{ else }}20{{ end }}
