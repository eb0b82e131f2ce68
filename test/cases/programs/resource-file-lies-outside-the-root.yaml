summary: A kustomization starts to list a file above its folder.
expect: warning
count: 1
passes: true
bump: patch
mentions:
  - service.yaml
evidence: "kubectl apply -k, base then head, on kube-apiserver 1.34: accumulating resources: 'accumulating resources from '../shared/service.yaml': security; file 'shared/service.yaml' is not in or below 'deploy'': must build at directory: 'shared/service.yaml': file i"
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
      - ../shared/service.yaml
  shared/service.yaml: |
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
