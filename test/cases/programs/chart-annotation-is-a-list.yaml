summary: artifacthub.io/changes is written as a list, without the |.
expect: blocker
count: 1
passes: false
bump: patch
evidence: helm 4.2.0 template renders the base and refuses the head.
base:
  charts/op/Chart.yaml: |
    apiVersion: v2
    name: op
    version: 1.0.0
  charts/op/values.yaml: |
    logLevel: info
    replicas: 1
  charts/op/templates/d.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: op
    spec:
      selector:
        matchLabels:
          app: a
      template:
        metadata:
          labels:
            app: a
        spec:
          containers:
          - name: m
            image: example.com/op:1
            args:
            - --level={{ .Values.logLevel }}
head:
  charts/op/Chart.yaml: |
    apiVersion: v2
    name: op
    version: 1.0.0
    annotations:
      artifacthub.io/changes:
      - Fixed a bug
