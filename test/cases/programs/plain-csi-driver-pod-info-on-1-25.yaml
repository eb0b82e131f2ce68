summary: A CSIDriver's podInfoOnMount changes, in a project that supports Kubernetes 1.25.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - podInfoOnMount
evidence: "kubectl apply: refused as immutable on kube-apiserver 1.25.3, accepted on 1.34.3. The source of kubernetes/kubernetes wasn't read for this one"
base:
  .upgate.yaml: |
    kubernetes: {min: "1.25"}
  deploy/crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: lanterns.b.example.com
    spec:
      group: b.example.com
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
  deploy/driver.yaml: |
    apiVersion: storage.k8s.io/v1
    kind: CSIDriver
    metadata:
      name: lantern.example.com
    spec:
      podInfoOnMount: false
head:
  deploy/driver.yaml: |
    apiVersion: storage.k8s.io/v1
    kind: CSIDriver
    metadata:
      name: lantern.example.com
    spec:
      podInfoOnMount: true
