summary: A linter's fix to two misspelt markers gives an int32 field the bounds of int32, which 1.34 didn't enforce.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - spec.priority
evidence: kube-apiserver 1.34.3 takes 2147483648 before and refuses it after
source: operator-framework/operator-controller#2058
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
                    priority:
                      type: integer
                      format: int32
                      default: 0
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
                    priority:
                      type: integer
                      format: int32
                      default: 0
                      minimum: -2147483648
                      maximum: 2147483647
