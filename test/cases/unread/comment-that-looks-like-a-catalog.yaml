summary: The selector changes, and a comment is added.
expect: blocker
mentions:
  - selector
count: 1
passes: false
bump: major
evidence: "model-labelled: without the comment, upgate gives this blocker."
base:
  deploy/d.yaml: |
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
  deploy/d.yaml: |
    # , schema: olm.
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
