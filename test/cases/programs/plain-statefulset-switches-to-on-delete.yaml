summary: The same switch to OnDelete, under kubectl apply.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - updateStrategy
evidence: "kubectl apply, base then head, on kube-apiserver 1.34: The StatefulSet \"lantern\" is invalid: spec.updateStrategy.rollingUpdate: Invalid value: {\"Partition\":0,\"MaxUnavailable\":null}: only allowed for updateStrategy 'RollingUpdate'"
base:
  deploy/app.yaml: |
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
            - name: main
              image: example.com/lantern:1.0.0
head:
  deploy/app.yaml: |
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
            - name: main
              image: example.com/lantern:1.0.0
