summary: A change only moves the version to 1.2.1-dev, after an earlier change made a break.
expect: clean
count: 0
passes: true
bump: none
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
message: Begin the next cycle
head:
  VERSION: |
    1.2.1-dev
