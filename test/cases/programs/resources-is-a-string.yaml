summary: The space after a dash is lost, so resources is a string.
expect: blocker
count: 1
passes: false
bump: patch
evidence: kustomize 5.8.1 builds the base and refuses the head.
base:
  k/kustomization.yaml: |
    resources: [d.yaml]
  k/d.yaml: |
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
head:
  k/kustomization.yaml: |
    resources:
      -d.yaml
