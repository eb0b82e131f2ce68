summary: Replacement changes the scope.
expect: blocker
mentions:
  - scope
count: 1
passes: false
bump: major
evidence: kustomize build
base:
  c.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data: {scope: Cluster}
  crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      names:
        kind: Widget
        plural: widgets
      scope: Namespaced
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
                  required: [image]
                  properties:
                    image:
                      type: string
                    replicas:
                      type: integer
                      maximum: 10
                    zone:
                      type: string
                      pattern: ^[a-z]{1,8}$
  kustomization.yaml: |
    resources: [crd.yaml, c.yaml]
head:
  kustomization.yaml: |
    resources: [crd.yaml, c.yaml]
    replacements:
    - source: {kind: ConfigMap, fieldPath: data.scope}
      targets:
      - select: {kind: CustomResourceDefinition}
        fieldPaths: [spec.scope]
