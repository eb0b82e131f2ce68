summary: Operator is released before its separately tagged chart.
expect: clean
passes: true
mode: release
count: 0
bump: patch
evidence: model-labelled by docs/verdicts.md
released:
  - tag: v1.0.0
    files:
      config/crd/widgets.yaml: |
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
      charts/widget/Chart.yaml: |
        apiVersion: v2
        name: widget
        version: 0.9.0
      charts/widget/templates/settings.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: widget
        data:
          mode: a
      VERSION: |
        1.0.0
baseTag: helm-chart-1.0.0
base:
  config/crd/widgets.yaml: |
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
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: widget
    data:
      mode: a
  VERSION: |
    1.0.0
head:
  config/crd/widgets.yaml: |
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
                  size: {type: integer, maximum: 20}
  charts/widget/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: widget
    data:
      mode: b
  VERSION: |
    1.1.0
