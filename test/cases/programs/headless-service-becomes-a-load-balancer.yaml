summary: "A headless Service drops clusterIP: None and becomes a LoadBalancer; the server keeps the None."
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - clusterIP
evidence: "helm 4.2 install, then upgrade, on kube-apiserver 1.34: Service \"lantern\" is invalid: spec.clusterIPs[0]: Invalid value: \"None\": may not be set to 'None' for LoadBalancer services"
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
      clusterIP: None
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
      type: LoadBalancer
