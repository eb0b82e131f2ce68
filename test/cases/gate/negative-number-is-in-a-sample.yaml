summary: An integer gains a minimum of 0, and the base's sample sets it to -1.
expect: breaking
mentions: [retries]
count: 1
passes: false
bump: major
evidence: model-labelled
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
                  retries: {type: integer}
  config/samples/kiln.yaml: |
    apiVersion: example.com/v1
    kind: Kiln
    metadata: {name: main}
    spec: {retries: -1}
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
                  retries: {type: integer, minimum: 0}
  config/samples/kiln.yaml: |
    apiVersion: example.com/v1
    kind: Kiln
    metadata: {name: main}
    spec: {retries: 0}
