summary: A Service asks for a node port below the range.
expect: warning
count: 1
passes: true
bump: patch
mentions:
  - nodePort
evidence: 'helm 4.2 install, then upgrade, on kube-apiserver 1.34: Service "lantern" is invalid: spec.ports[0].nodePort: Invalid value: 8080: provided port is not in the valid range. The range of valid ports is 30000-32767'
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
      type: NodePort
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
          nodePort: 8080
      type: NodePort
