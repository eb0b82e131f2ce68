summary: The title has a !, and only docs and tests change.
expect: clean
count: 0
passes: true
bump: none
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
                  heat: {type: integer, maximum: 1300}
  internal/fire.go: |
    package internal

    func Order() string { return "oldest" }
message: "docs!: rewrite the guide"
head:
  docs/guide.md: |
    # Guide
  internal/fire_test.go: |
    package internal
