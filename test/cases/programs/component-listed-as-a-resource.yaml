summary: A component is listed under resources.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - extra
evidence: "kubectl apply -k, base then head, on kube-apiserver 1.34: accumulating resources: 'accumulating resources from 'extra': 'deploy/extra' must resolve to a file': expected kind != 'Component' for path 'deploy/extra'"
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
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
      - extra
  deploy/extra/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1alpha1
    kind: Component
    resources:
      - service.yaml
  deploy/extra/service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: lantern
    spec:
      selector:
        app: lantern
      ports:
        - name: web
          port: 80
