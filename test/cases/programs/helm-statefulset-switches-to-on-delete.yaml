summary: A chart's StatefulSet goes from the default update strategy to OnDelete.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - OnDelete
evidence: "helm 4.2.0 upgrade on kube-apiserver 1.34: refused, rollingUpdate is only allowed for RollingUpdate. kubernetes/kubernetes pkg/apis/apps/v1/defaults.go fills in rollingUpdate.partition, and pkg/apis/apps/validation refuses it beside OnDelete"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/store.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: lantern
    spec:
      serviceName: lantern
      selector:
        matchLabels:
          app: lantern
      template:
        metadata:
          labels:
            app: lantern
        spec:
          containers:
            - name: manager
              image: example.com/lantern:1.0.0
head:
  chart/templates/store.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: lantern
    spec:
      serviceName: lantern
      updateStrategy:
        type: OnDelete
      selector:
        matchLabels:
          app: lantern
      template:
        metadata:
          labels:
            app: lantern
        spec:
          containers:
            - name: manager
              image: example.com/lantern:1.0.0
