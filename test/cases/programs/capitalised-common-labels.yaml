summary: CommonLabels, which kustomize reads in any case, changes the selector.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - selector
evidence: kustomize 5.8.1 builds both sides, with different selectors.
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
    resources: [d.yaml]
    CommonLabels: {a: b}
