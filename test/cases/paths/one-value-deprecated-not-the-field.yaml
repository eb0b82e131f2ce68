summary: A description marks one of a field's values as deprecated; the notes tell everyone to stop using the field. The rule is raised so that a case can see it.
expect: clean
count: 0
passes: true
bump: patch
evidence: model-labelled
source: projectcontour/contour v1.28.0 to v1.29.0
base:
  .upgate.yaml: |
    rules:
      crd/field-deprecated: warning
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
                    fuel:
                      type: string
                      description: "What is burnt. Values: `coal` (default), `gas`. Anything else fails."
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
                  properties:
                    fuel:
                      type: string
                      description: "What is burnt. Values: `gas` (default), `coal (deprecated)`. Anything else fails."
