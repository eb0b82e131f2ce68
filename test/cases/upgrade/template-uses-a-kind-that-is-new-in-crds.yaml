summary: Template uses a kind that is new in crds.
expect: blocker
mentions:
  - widget
count: 1
passes: false
bump: major
evidence: "helm upgrade on kube-apiserver 1.34: no such kind"
base:
  c/Chart.yaml: |
    apiVersion: v2
    name: c
    version: 1.0.0
  c/templates/cm.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: 'x-{{ .Release.Name }}'}
head:
  c/crds/crd.yaml: |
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
  c/templates/w.yaml: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: default}
    spec: {}
