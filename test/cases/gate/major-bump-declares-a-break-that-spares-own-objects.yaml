summary: A maximum is lowered under a major bump, and the team's own object stays within it.
expect: breaking
mentions: [heat]
declaredBy: bump
objects: test/live
count: 1
passes: true
bump: major
evidence: model-labelled
baseTag: v1.2.0
base:
  config/crd/bases/kilns.yaml: |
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
                  heat: {type: integer, maximum: 1300}
  VERSION: |
    1.2.0
  test/live/kiln.yaml: |
    apiVersion: example.com/v1
    kind: Kiln
    metadata: {name: main}
    spec: {heat: 800}
head:
  config/crd/bases/kilns.yaml: |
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
                  heat: {type: integer, maximum: 900}
  VERSION: |
    2.0.0
