summary: A keyed list gets another key, so other items count as the same one and their immutable field binds.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - spec.a
evidence: 'kube-apiserver 1.34: updating spec.a from [{name: x, n: 1}] to [{name: y, n: 2}] passes under the base; the head says "failed rule: self == oldSelf"'
base:
  crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: gadgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Gadget
        plural: gadgets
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
                    a:
                      type: array
                      items:
                        type: object
                        properties:
                          name:
                            type: string
                            maxLength: 40
                          proto:
                            type: string
                            maxLength: 9
                            default: TCP
                          "n":
                            type: integer
                            x-kubernetes-validations:
                              - rule: self == oldSelf
                        required:
                          - name
                          - proto
                      maxItems: 1
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys:
                        - name
head:
  crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: gadgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Gadget
        plural: gadgets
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
                    a:
                      type: array
                      items:
                        type: object
                        properties:
                          name:
                            type: string
                            maxLength: 40
                          proto:
                            type: string
                            maxLength: 9
                            default: TCP
                          "n":
                            type: integer
                            x-kubernetes-validations:
                              - rule: self == oldSelf
                        required:
                          - name
                          - proto
                      maxItems: 1
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys:
                        - proto
