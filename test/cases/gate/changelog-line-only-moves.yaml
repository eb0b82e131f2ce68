summary: A break comes with a changelog whose old breaking line only moves under another heading.
expect: breaking
mentions: [heat]
count: 1
passes: false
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
  .upgate.yaml: |
    declaredBy: [bump, waiver, approval, deprecation, announcement]
  CHANGELOG.md: |
    ## Unreleased

    - **Breaking:** kilns are no longer fired in order of age.

    ## 1.2.0

    - Add shelves.
message: Cap the heat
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
  CHANGELOG.md: |
    ## Unreleased

    ## 1.2.0

    - Add shelves.
    - **Breaking:** kilns are no longer fired in order of age.
