summary: A 2020-12 schema closes itself, and refuses the defaults.
expect: blocker
count: 1
passes: false
bump: major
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
  charts/op/values.schema.json: |
    {}
head:
  charts/op/values.schema.json: |
    {"$schema":"https://json-schema.org/draft/2020-12/schema","properties":{"replicas":{}},"unevaluatedProperties":false}
