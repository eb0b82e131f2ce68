summary: A resource in a kustomization gives one key twice.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - replicas
evidence: 'kubectl apply -k, base then head, on kube-apiserver 1.34: map[string]interface {}(nil): yaml: unmarshal errors: line 7: mapping key "replicas" already defined at line 6'
base:
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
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
head:
  deploy/app.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
    spec:
      replicas: 1
      replicas: 2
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
