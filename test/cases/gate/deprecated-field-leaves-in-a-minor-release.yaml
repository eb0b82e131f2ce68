summary: A minor release lacks a field that the last release marked as deprecated.
expect: breaking
mentions: [glaze]
declaredBy: deprecation
madeIn: Drop glaze
mode: release
count: 1
passes: true
bump: major
evidence: model-labelled
released:
  - tag: v1.2.0
    files:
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
                      finish: {type: string}
                      glaze: {type: string, description: "Deprecated: use finish."}
      VERSION: |
        1.2.0
baseMessage: Drop glaze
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
                  finish: {type: string}
  VERSION: |
    1.2.0
message: Release 1.3.0
head:
  VERSION: |
    1.3.0
