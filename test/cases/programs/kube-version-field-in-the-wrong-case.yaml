summary: A new condition reads .Capabilities.KubeVersion.minor, a field that the struct doesn't have.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - minor
evidence: "helm 4.2 install, then upgrade, on kube-apiserver 1.34: lantern/templates/main.yaml:6:39 executing \"lantern/templates/main.yaml\" at <.Capabilities.KubeVersion.minor>: can't evaluate field minor in type common.KubeVersion"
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
      replicas: 1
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
      replicas: {{ if ge (int .Capabilities.KubeVersion.minor) 30 }}2{{ else }}1{{ end }}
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
