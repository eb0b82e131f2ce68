summary: "format: cidr is replaced by the rule isCIDR(self), which is stricter."
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - spec.a
evidence: 'kube-apiserver 1.34: "010.1.1.1/8" and "::ffff:1.1.1.1/120" pass the base; the head says "failed rule: isCIDR(self)"'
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
                      type: string
                      maxLength: 40
                      format: cidr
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
                      type: string
                      maxLength: 40
                      x-kubernetes-validations:
                        - rule: isCIDR(self)
