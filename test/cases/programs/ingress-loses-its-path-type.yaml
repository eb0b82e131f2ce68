summary: An Ingress path loses its pathType.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - pathType
evidence: 'helm 4.2 install, then upgrade, on kube-apiserver 1.34: Ingress.networking.k8s.io "lantern" is invalid: spec.rules[0].http.paths[0].pathType: Required value: pathType must be specified'
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/main.yaml: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: lantern
    spec:
      rules:
        - http:
            paths:
              - path: /
                pathType: Prefix
                backend:
                  service:
                    name: lantern
                    port:
                      number: 80
head:
  chart/templates/main.yaml: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: lantern
    spec:
      rules:
        - http:
            paths:
              - path: /
                backend:
                  service:
                    name: lantern
                    port:
                      number: 80
