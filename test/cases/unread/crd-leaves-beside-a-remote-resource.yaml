summary: A local CRD leaves a kustomization whose one remote resource is unchanged.
expect: breaking
mentions:
  - widgets.example.com
count: 1
passes: false
bump: major
evidence: "model-labelled: without the remote entry, upgate gives kustomize/crd-left-build."
base:
  k/kustomization.yaml: |
    resources: [d.yaml, w.yaml, 'https://example.invalid/x.yaml']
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
  k/w.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      names: {kind: Widget, plural: widgets}
      scope: Namespaced
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  image: {type: string}
                  replicas: {type: integer, maximum: 10}
head:
  k/kustomization.yaml: |
    resources: [d.yaml, 'https://example.invalid/x.yaml']
