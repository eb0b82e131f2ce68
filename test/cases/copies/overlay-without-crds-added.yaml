summary: Overlay without crds added.
expect: clean
count: 0
passes: true
bump: none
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
  config/nocrds/kustomization.yaml: |
    resources: [../crd]
    patches:
    - patch: |
        $patch: delete
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata:
          name: widgets.example.com
