summary: An operator in Rust renames a generated Service, and its changelog line starts with BREAKING.
expect: warning
count: 1
passes: true
bump: none
mentions:
- NAME-door
evidence: model-labelled
baseTag: v1.4.0
base:
  config/crd/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.pottery.example.com
    spec:
      group: pottery.example.com
      names:
        kind: Kiln
        plural: kilns
      scope: Namespaced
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
                  fuel:
                    type: string
                  shelves:
                    type: integer
  src/names.rs: |
    pub fn service(kiln: &str) -> String {
        kiln.to_string()
    }
  CHANGELOG.md: |
    # Changelog

    ## Unreleased

    ### Fixed

    - A cold kiln no longer reports that it is firing.

    ## 1.4.0

    ### Breaking changes

    - Shelves are counted from one.
head:
  src/names.rs: |
    pub fn service(kiln: &str) -> String {
        format!("{kiln}-door")
    }
  CHANGELOG.md: |
    # Changelog

    ## Unreleased

    ### Fixed

    - BREAKING: each kiln's Service is now called NAME-door.
    - A cold kiln no longer reports that it is firing.

    ## 1.4.0

    ### Breaking changes

    - Shelves are counted from one.
