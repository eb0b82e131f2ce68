summary: Text file of a root chart tightened.
expect: breaking
mentions:
  - size
count: 1
passes: false
bump: major
evidence: helm template
base:
  Chart.yaml: |
    apiVersion: v2
    name: c
    version: 1.0.0
  manifests/w.txt: |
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
  templates/w.yaml: |
    {{ .Files.Get "manifests/w.txt" }}
head:
  manifests/w.txt: |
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
                    maximum: 5
