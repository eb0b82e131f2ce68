summary: Only code changes, and the message has a BREAKING CHANGE footer.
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
message: |
  feat: change the queue

  BREAKING CHANGE: kilns are no longer fired in order of age.
head:
  internal/fire.go: |
    package internal

    func Order() string { return "newest" }
