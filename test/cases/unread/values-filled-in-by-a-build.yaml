summary: The selector changes in a chart whose values.yaml doesn't parse on either side.
expect: blocker
count: 1
passes: false
bump: major
evidence: "model-labelled: docs/verdicts.md, a file that should be checked and can't be is unchecked."
base:
  charts/op/Chart.yaml: |
    apiVersion: v2
    name: op
    version: 1.0.0
  charts/op/values.yaml: |
    logLevel: info
    image: {{ IMAGE }}:{{ TAG }}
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
