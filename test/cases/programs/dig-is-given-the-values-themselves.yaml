summary: A template digs into .Values itself, which isn't a plain map to Helm.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - dig
evidence: 'helm 4.2 install, then upgrade, on kube-apiserver 1.34: template: lantern/templates/main.yaml:6:15: executing "lantern/templates/main.yaml" at <dig "server" "replicas" 1 .Values>: error calling dig: interface conversion: interface {} is common.Values, not '
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/values.yaml: |
    server:
      replicas: 1
  chart/templates/main.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
    spec:
      replicas: {{ .Values.server.replicas }}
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
      replicas: {{ dig "server" "replicas" 1 .Values }}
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
