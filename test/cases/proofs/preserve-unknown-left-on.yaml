summary: "A CRD moves to v1 with a default, and apply keeps the stored preserveUnknownFields: true."
expect: blocker
mentions:
  - preserveUnknownFields
count: 1
passes: false
bump: major
evidence: model-labelled by docs/verdicts.md
source: argoproj/argo-rollouts#1067
base:
  deploy/widgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1beta1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
      version: v1
      validation:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer}
head:
  deploy/widgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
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
                    size: {type: integer}
                    protocol: {type: string, default: TCP}
