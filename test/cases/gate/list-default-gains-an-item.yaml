summary: A list's default keeps every item that it had, and gains one.
expect: warning
mentions: [presets]
cause: tuned-default
count: 1
passes: true
bump: patch
evidence: model-labelled
source: netobserv/network-observability-operator a73d332c78bd
baseTag: v1.0.0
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
                  presets: {type: array, items: {type: string}, default: [bisque, glaze]}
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
                  presets: {type: array, items: {type: string}, default: [bisque, glaze, raku]}
