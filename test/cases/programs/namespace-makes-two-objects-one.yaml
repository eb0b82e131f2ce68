summary: A namespace is set over two objects that differ only in theirs.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - settings
evidence: "kubectl apply -k, base then head, on kube-apiserver 1.34: namespace transformation produces ID conflict"
base:
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
      - maps.yaml
  deploy/app.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
    spec:
      selector:
        matchLabels:
          app: lantern
      template:
        metadata:
          labels:
            app: lantern
        spec:
          containers:
            - name: main
              image: example.com/lantern:1.0.0
  deploy/maps.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      namespace: default
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      namespace: kube-public
head:
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
      - maps.yaml
    namespace: default
