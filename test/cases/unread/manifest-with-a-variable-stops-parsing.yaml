summary: A Deployment that uses $(POD_NAMESPACE) loses a space and is no longer YAML.
expect: unchecked
count: 0
passes: false
bump: patch
evidence: "model-labelled: without the argument, upgate gives unchecked for the same edit."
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
            args: ['--namespace=$(POD_NAMESPACE)']
head:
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
            args: ['--namespace=$(POD_NAMESPACE)']
