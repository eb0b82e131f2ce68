summary: The same rule on a plain string with a maxLength, which 1.33 and 1.34 both accept.
expect: clean
count: 0
passes: true
bump: minor
evidence: kube-apiserver 1.33.4 and 1.34.3
source: agentgateway/agentgateway#1820
base:
  .upgate.yaml: |
    kubernetes: { min: "1.31", max: "1.34" }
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
                    routes:
                      type: array
                      maxItems: 64
                      items:
                        type: object
                        properties:
                          name:
                            type: string
                            maxLength: 63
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
                    routes:
                      type: array
                      maxItems: 64
                      items:
                        type: object
                        properties:
                          name:
                            type: string
                            maxLength: 63
                          bodyLimit:
                            type: string
                            maxLength: 32
                            x-kubernetes-validations:
                              - rule: quantity(self).isGreaterThan(quantity('0'))
                                message: not a valid size
