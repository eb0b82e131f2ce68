summary: A kind is given the wrong built-in group.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - NetworkPolicy
evidence: 'helm 4.2 install, then upgrade, on kube-apiserver 1.34: resource mapping not found for name: "a" namespace: "" from "": no matches for kind "NetworkPolicy" in version "v1" ensure CRDs are installed first'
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
    ---
    apiVersion: v1
    kind: NetworkPolicy
    metadata:
      name: a
    spec:
      podSelector: {}
