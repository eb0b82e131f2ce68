summary: A ConfigMap generator gives one key twice.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - MODE
evidence: "kubectl apply -k, base then head, on kube-apiserver 1.34: configmap settings illegally repeats the key `MODE`"
base:
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
    configMapGenerator:
      - name: settings
        literals:
          - MODE=a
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
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
    configMapGenerator:
      - name: settings
        literals:
          - MODE=a
          - MODE=b
