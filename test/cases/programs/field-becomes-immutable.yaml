summary: A counter that the controller rewrites on a rollback becomes immutable.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - spec.revision
evidence: model-labelled by docs/verdicts.md
source: crossplane/crossplane#5928
base:
  config/crd/widgets.yaml: |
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
                    revision:
                      type: integer
head:
  config/crd/widgets.yaml: |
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
                    revision:
                      type: integer
                      x-kubernetes-validations:
                        - rule: self == oldSelf
