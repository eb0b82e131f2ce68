summary: The selector changes in a Deployment that a lookup guards.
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
    logLevel: info
    replicas: 1
  charts/op/templates/d.yaml: |
    {{ if not (lookup "v1" "Namespace" "" "monitoring") }}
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
    {{ end }}
head:
  charts/op/templates/d.yaml: |
    {{ if not (lookup "v1" "Namespace" "" "monitoring") }}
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
    {{ end }}
