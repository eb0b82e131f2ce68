summary: A new CRD uses a short name that another CRD of its group has, so it is never established.
expect: blocker
count: 1
passes: false
bump: minor
mentions:
  - lt
evidence: "kubectl apply on kube-apiserver 1.34: NamesAccepted and Established are False. kubernetes/apiextensions-apiserver pkg/controller/status/naming_controller.go"
base:
  deploy/a.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: lanterns.c.example.com
    spec:
      group: c.example.com
      scope: Namespaced
      names:
        kind: Lantern
        plural: lanterns
        shortNames:
          - lt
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
  deploy/b.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: lights.c.example.com
    spec:
      group: c.example.com
      scope: Namespaced
      names:
        kind: Light
        plural: lights
        shortNames:
          - lt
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
