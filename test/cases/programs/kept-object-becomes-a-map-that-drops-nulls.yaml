summary: An object that kept unknown fields becomes a map of any values, which drops a null entry.
expect: warning
count: 1
passes: true
bump: patch
mentions:
  - spec.a
evidence: 'kube-apiserver 1.34: spec.a {"x":null} is stored as it is under the base, and as {} under the head'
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
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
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
                      type: object
                      additionalProperties:
                        x-kubernetes-preserve-unknown-fields: true
