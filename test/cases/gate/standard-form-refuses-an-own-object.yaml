summary: A free string must now be an IP range, and one of the team's own objects holds a bare address.
expect: breaking
mentions: [network]
objects: test/live
count: 1
passes: false
bump: major
evidence: model-labelled
base:
  .upgate.yaml: |
    causes: {new-validation: warning}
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
                  network: {type: string}
  test/live/kiln.yaml: |
    apiVersion: example.com/v1
    kind: Kiln
    metadata: {name: main}
    spec: {network: 192.0.2.7}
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
                  network: {type: string, format: cidr}
