summary: Crd under test is listed as skipped.
expect: clean
says:
  - test/provider/config/crd/widgets.yaml
count: 0
passes: true
bump: none
evidence: model-labelled by docs/verdicts.md
base:
  test/provider/config/crd/widgets.yaml: |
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
                  size: {type: integer, maximum: 10}
  README.md: |
    a
head:
  test/provider/config/crd/widgets.yaml: null
