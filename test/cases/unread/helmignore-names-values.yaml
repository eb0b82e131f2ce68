summary: The .helmignore leaves values.yaml out, which changes the selector.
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
    s: a
  charts/op/templates/d.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: op
    spec:
      selector:
        matchLabels:
          app: {{ .Values.s | default "b" }}
      template:
        metadata:
          labels:
            app: {{ .Values.s | default "b" }}
        spec:
          containers:
          - name: m
            image: example.com/op:1
head:
  charts/op/.helmignore: |
    values.yaml
