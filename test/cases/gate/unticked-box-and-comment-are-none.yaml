summary: A break's message holds a template, with the words only in a comment and an unticked box.
expect: breaking
mentions: [heat]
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
                  heat: {type: integer, maximum: 1300}
  VERSION: |
    1.2.0
  .upgate.yaml: |
    declaredBy: [bump, waiver, approval, deprecation, announcement]
message: |
  Cap the heat

  <!--
  If users must act, write:
  BREAKING CHANGE: what they must do
  -->
  - [x] Bug fix
  - [ ] ACTION REQUIRED: users must change their objects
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
                  heat: {type: integer, maximum: 900}
