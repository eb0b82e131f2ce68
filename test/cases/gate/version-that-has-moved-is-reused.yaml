summary: A chart's version followed the tags, and is now released again with other content.
expect: blocker
mentions: [1.2.0]
mode: release
count: 1
passes: false
bump: patch
evidence: model-labelled
released:
  - tag: v1.1.0
    files:
      VERSION: |
        1.1.0
      config/crd/bases/kilns.yaml: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: kilns.example.com}
        spec:
          group: example.com
          scope: Namespaced
          names: {kind: Kiln, plural: kilns}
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
                      heat: {type: integer, maximum: 1300}
      charts/kiln/Chart.yaml: |
        apiVersion: v2
        name: kiln
        version: 1.1.0
      charts/kiln/templates/settings.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: kiln}
        data:
          mode: a
baseTag: v1.2.0
base:
  VERSION: |
    1.2.0
  config/crd/bases/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: kilns.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Kiln, plural: kilns}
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
                  heat: {type: integer, maximum: 1300}
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.2.0
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kiln}
    data:
      mode: b
head:
  VERSION: |
    1.3.0
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kiln}
    data:
      mode: c
