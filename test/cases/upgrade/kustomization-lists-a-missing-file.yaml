summary: Kustomization lists a missing file.
expect: blocker
mentions:
  - gone.yaml
count: 1
passes: false
bump: patch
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
    - gone.yaml
