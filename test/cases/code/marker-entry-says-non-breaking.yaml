summary: The new changelog entry has the word "breaking" only in "non-breaking" and "circuit breaking".
expect: clean
count: 0
passes: true
bump: none
evidence: model-labelled; nothing changes for users
baseTag: v1.4.0
base:
  go.mod: |
    module example.com/kiln-operator

    go 1.24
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
  cmd/main.go: |
    package main

    import "example.com/kiln-operator/internal/names"

    func main() {
    	println(names.Service("a"))
    }
  internal/names/names.go: |
    package names

    // Service is the name of the Service in front of a kiln.
    func Service(kiln string) string {
    	return kiln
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
  internal/names/names.go: |
    package names

    // Service is the name of the Service in front of a kiln.
    func Service(kiln string) string {
    	name := kiln
    	return name
    }
  CHANGELOG.md: |
    # Changelog

    ## Unreleased

    ### Fixed

    - Non-breaking: the code for circuit breaking is tidier.
    - A cold kiln no longer reports that it is firing.

    ## 1.4.0

    ### Breaking changes

    - Shelves are counted from one.
