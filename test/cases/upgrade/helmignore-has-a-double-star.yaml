summary: Helmignore has a double star.
expect: blocker
mentions:
  - .helmignore
count: 1
passes: false
bump: patch
evidence: "helm upgrade on kube-apiserver 1.34: the chart doesn't load"
base:
  c/Chart.yaml: |
    apiVersion: v2
    name: c
    version: 1.0.0
  c/templates/cm.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: 'x-{{ .Release.Name }}'}
  c/templates/crd.yaml: |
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
                    image:
                      type: string
                    replicas:
                      type: integer
                      maximum: 10
                    zone:
                      type: string
                      pattern: ^[a-z]{1,8}$
head:
  c/.helmignore: |
    **/*.md
