summary: A Rust operator's generated CRD requires a new list in its status, so stored objects can't be updated.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - status.conditions
evidence: model-labelled by docs/verdicts.md
source: stackabletech/documentation#402
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/values.yaml: |
    {}
  Cargo.toml: |
    [package]
    name = "widget"
    version = "0.1.0"
  charts/widget/crds/crds.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
      versions:
        - name: v1alpha1
          served: true
          storage: true
          subresources:
            status: {}
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    size:
                      type: integer
                status:
                  type: object
                  nullable: true
                  properties:
                    deployedVersion:
                      type: string
                      nullable: true
head:
  charts/widget/crds/crds.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
      versions:
        - name: v1alpha1
          served: true
          storage: true
          subresources:
            status: {}
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    size:
                      type: integer
                status:
                  type: object
                  nullable: true
                  required:
                    - conditions
                  properties:
                    conditions:
                      type: array
                      items:
                        type: object
                        properties:
                          type:
                            type: string
                    deployedVersion:
                      type: string
                      nullable: true
