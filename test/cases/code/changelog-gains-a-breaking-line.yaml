summary: Only code changes, and the changelog gains a line that is marked as breaking.
expect: warning
count: 1
passes: true
bump: none
mentions: [no longer fired in order]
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
  CHANGELOG.md: |
    ## Unreleased
message: Change the queue
head:
  internal/fire.go: |
    package internal

    func Order() string { return "newest" }
  CHANGELOG.md: |
    ## Unreleased

    - **Breaking:** kilns are no longer fired in order of age.
