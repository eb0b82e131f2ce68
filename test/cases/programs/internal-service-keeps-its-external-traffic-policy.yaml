summary: A Service goes from LoadBalancer to ClusterIP and keeps asking for externalTrafficPolicy Local.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - externalTrafficPolicy
evidence: 'helm 4.2 install, then upgrade, on kube-apiserver 1.34: Service "lantern" is invalid: spec.externalTrafficPolicy: Invalid value: "Local": may only be set for externally-accessible services'
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/main.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: lantern
    spec:
      selector:
        app: lantern
      ports:
        - name: web
          port: 80
      type: LoadBalancer
head:
  chart/templates/main.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: lantern
    spec:
      selector:
        app: lantern
      ports:
        - name: web
          port: 80
      type: ClusterIP
      externalTrafficPolicy: Local
