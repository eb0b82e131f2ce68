summary: The selector changes in a chart whose values.yaml has a comment right after a quote.
expect: blocker
mentions:
  - selector
count: 1
passes: false
bump: major
evidence: helm 4.2.0 template renders both sides, with different selectors.
base:
  charts/op/Chart.yaml: |
    apiVersion: v2
    name: op
    version: 1.0.0
  charts/op/values.yaml: |
    logLevel: "info"# or debug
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
  charts/op/templates/d.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: op
    spec:
      selector:
        matchLabels:
          app: b
      template:
        metadata:
          labels:
            app: b
        spec:
          containers:
          - name: m
            image: example.com/op:1
            args:
            - --level={{ .Values.logLevel }}
