summary: A liveness probe gets a successThreshold of 2.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - successThreshold
evidence: 'helm 4.2 install, then upgrade, on kube-apiserver 1.34: Deployment.apps "lantern" is invalid: spec.template.spec.containers[0].livenessProbe.successThreshold: Invalid value: 2: must be 1'
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/main.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
    spec:
      selector:
        matchLabels:
          app: lantern
      template:
        metadata:
          labels:
            app: lantern
        spec:
          containers:
            - name: main
              image: example.com/lantern:1.0.0
head:
  chart/templates/main.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
    spec:
      selector:
        matchLabels:
          app: lantern
      template:
        metadata:
          labels:
            app: lantern
        spec:
          containers:
            - name: main
              image: example.com/lantern:1.0.0
              livenessProbe:
                tcpSocket:
                  port: 80
                successThreshold: 2
