summary: Built in patch transformer tightens.
expect: breaking
mentions:
  - size
count: 1
passes: false
bump: major
evidence: kustomize build
base:
  config/crd/kustomization.yaml: |
    resources:
    - w.yaml
  config/crd/w.yaml: |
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
                properties:
                  size:
                    type: integer
                    maximum: 10
head:
  config/crd/kustomization.yaml: |
    resources:
    - w.yaml
    transformers:
    - t.yaml
  config/crd/t.yaml: |
    apiVersion: builtin
    kind: PatchTransformer
    metadata: {name: t}
    target: {kind: CustomResourceDefinition}
    patch: |
      - {op: replace, path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/size/maximum, value: 5}
