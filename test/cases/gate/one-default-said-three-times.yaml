summary: One default flips, and is repeated in the defaults of its two parents, as generators write it.
expect: breaking
mentions:
  - spec.gates.vent
count: 1
passes: false
bump: major
evidence: model-labelled; one cause is one finding (docs/verdicts.md)
source: kubevirt/hyperconverged-cluster-operator v1.17.3 to v1.18.0
base:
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
                  default:
                    gates:
                      vent: false
                  properties:
                    gates:
                      type: object
                      default:
                        vent: false
                      properties:
                        vent:
                          type: boolean
                          default: false
head:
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
                  default:
                    gates:
                      vent: true
                  properties:
                    gates:
                      type: object
                      default:
                        vent: true
                      properties:
                        vent:
                          type: boolean
                          default: true
