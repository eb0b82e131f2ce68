summary: The CRDs of a kustomization with a remote base are listed in another order.
expect: clean
count: 0
passes: true
bump: none
evidence: model-labelled by docs/verdicts.md
base:
  config/crd/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.pottery.example.com
    spec:
      group: pottery.example.com
      names:
        kind: Kiln
        plural: kilns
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
                  fuel:
                    type: string
                  shelves:
                    type: integer
  config/crd/glazes.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: glazes.pottery.example.com
    spec:
      group: pottery.example.com
      names:
        kind: Glaze
        plural: glazes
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
                  fuel:
                    type: string
                  shelves:
                    type: integer
  config/crd/kustomization.yaml: |
    resources:
    - kilns.yaml
    - glazes.yaml
  config/default/manager.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: kiln-manager
    spec:
      selector:
        matchLabels:
          app: kiln
      template:
        metadata:
          labels:
            app: kiln
        spec:
          containers:
          - name: manager
            image: registry.example.com/kiln-operator:1.4.0
  config/default/kustomization.yaml: |
    resources:
    - ../crd
    - manager.yaml
    - https://git.example.invalid/clay/clay-operator/config/default?ref=v2.0.0
head:
  config/crd/kustomization.yaml: |
    resources:
    - glazes.yaml
    - kilns.yaml
