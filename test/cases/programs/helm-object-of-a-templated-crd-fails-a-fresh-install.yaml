summary: A chart whose CRD is a template gains an object of that kind. The upgrade works, and a first install can't.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - Lantern
evidence: "helm 4.2.0 on kube-apiserver 1.34: upgrade accepted, fresh install refused with 'no matches for kind'. helm/helm pkg/action/install.go maps every object before it applies any"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: lantern
    data:
      mode: calm
  chart/templates/crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: lanterns.a.example.com
    spec:
      group: a.example.com
      scope: Namespaced
      names:
        kind: Lantern
        plural: lanterns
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
head:
  chart/templates/default.yaml: |
    apiVersion: a.example.com/v1
    kind: Lantern
    metadata:
      name: default
    spec:
      size: 1
