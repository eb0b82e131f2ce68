summary: With written without a space.
expect: clean
count: 0
passes: true
bump: patch
evidence: helm template
base:
  c/Chart.yaml: |
    apiVersion: v2
    name: c
    version: 1.0.0
  c/templates/w.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      {{- with.Values.l }}
      labels: {{ toJson . }}
      {{- end }}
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
  c/values.yaml: |
    l: {a: b}
head:
  c/templates/w.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      {{- with.Values.l }}
      labels: {{ toJson . }}
      {{- end }}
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
                    maximum: 20
