summary: A field is removed whose description only says that it replaces a deprecated one.
expect: breaking
mentions: [finish]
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
                  finish: {type: string, description: "The finish. It replaces the deprecated glaze."}
                  glaze: {type: string, description: "Deprecated: use finish."}
  VERSION: |
    1.2.0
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
                  glaze: {type: string, description: "Deprecated: use finish."}
