summary: A DaemonSet gains maxSurge, and the server's default maxUnavailable of 1 stays.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - maxSurge
evidence: 'helm 4.2 install, then upgrade, on kube-apiserver 1.34: DaemonSet.apps "lantern" is invalid: spec.updateStrategy.rollingUpdate.maxSurge: Invalid value: 1: may not be set when maxUnavailable is non-zero'
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/main.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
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
    kind: DaemonSet
    metadata:
      name: lantern
    spec:
      updateStrategy:
        rollingUpdate:
          maxSurge: 1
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
