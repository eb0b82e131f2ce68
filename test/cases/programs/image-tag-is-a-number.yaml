summary: A kustomization's newTag is written as a bare number.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - newTag
evidence: "kubectl apply -k, base then head, on kube-apiserver 1.34: invalid Kustomization: json: cannot unmarshal number into Go struct field Image.images.newTag of type string"
base:
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
    images:
      - name: example.com/lantern
        newTag: 1.9.3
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
    images:
      - name: example.com/lantern
        newTag: 1.10
