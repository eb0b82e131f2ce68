summary: A change sets a minor version, and lowers again a maximum that an earlier change lowered.
expect: breaking
mentions: [heat]
count: 1
passes: false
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
                      heat: {type: integer, maximum: 1300}
      VERSION: |
        1.2.0
baseMessage: Cap the heat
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
                  heat: {type: integer, maximum: 900}
  VERSION: |
    1.2.0
message: Release 1.3.0
head:
  VERSION: |
    1.3.0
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
                  heat: {type: integer, maximum: 600}
