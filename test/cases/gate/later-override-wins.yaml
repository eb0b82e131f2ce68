summary: Two overrides match, and the later, wider one keeps the rule breaking.
expect: breaking
mentions: [heat]
count: 1
passes: false
bump: major
evidence: model-labelled
base:
  config/crd/lab/kilns.yaml: |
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
  .upgate.yaml: |
    overrides:
    - files: ["config/crd/lab/**"]
      rules: {crd/maximum-lowered: warning}
    - files: ["config/**"]
      rules: {crd/maximum-lowered: breaking}
head:
  config/crd/lab/kilns.yaml: |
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
