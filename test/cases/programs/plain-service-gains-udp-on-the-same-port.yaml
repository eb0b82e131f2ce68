summary: A plain Service gains a UDP port with the number of its TCP port.
expect: warning
count: 1
passes: true
bump: patch
evidence: "kubectl apply on kube-apiserver 1.34: accepted, and the Service still has only 53/TCP. kubernetes/api core/v1/types.go merges a Service's ports by their number alone"
base:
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
  deploy/s.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: lantern
    spec:
      ports:
        - name: tcp
          port: 53
          protocol: TCP
      selector:
        app: lantern
head:
  deploy/s.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: lantern
    spec:
      ports:
        - name: tcp
          port: 53
          protocol: TCP
        - name: udp
          port: 53
          protocol: UDP
      selector:
        app: lantern
