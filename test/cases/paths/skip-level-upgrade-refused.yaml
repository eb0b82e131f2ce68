summary: The project claims a window of two minors. 1.0 stored v1alpha1, 1.1 moved storage, and 1.2 drops v1alpha1, so the API server refuses 1.0 to 1.2 outright, whatever was migrated; no finding says to pass through 1.1.
expect: blocker
count: 1
passes: false
bump: minor
mentions:
  - 1.0.0
  - stor
mode: release
evidence: model-labelled; a version in status.storedVersions can't leave spec.versions
released:
  - tag: v1.0.0
    files:
      VERSION: |
        1.0.0
      crd.yaml: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata:
          name: kilns.example.com
        spec:
          group: example.com
          scope: Namespaced
          names:
            kind: Kiln
            plural: kilns
          versions:
            - name: v1alpha1
              served: true
              storage: true
              schema:
                openAPIV3Schema:
                  type: object
                  properties:
                    spec:
                      type: object
                      properties:
                        heat:
                          type: integer
                          maximum: 10
baseTag: v1.1.0
base:
  VERSION: |
    1.1.0
  .upgate.yaml: |
    versioning: minor
    upgradesFrom:
      minors: 2
  crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Kiln
        plural: kilns
      versions:
        - name: v1alpha1
          served: true
          storage: false
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    heat:
                      type: integer
                      maximum: 10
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
                    heat:
                      type: integer
                      maximum: 10
head:
  VERSION: |
    1.2.0
  crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Kiln
        plural: kilns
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
                    heat:
                      type: integer
                      maximum: 10
