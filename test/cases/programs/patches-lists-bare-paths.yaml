summary: patchesStrategicMerge is renamed to patches, and its entries stay bare paths.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - patches
evidence: "kubectl apply -k, base then head, on kube-apiserver 1.34: invalid Kustomization: json: cannot unmarshal string into Go struct field Kustomization.patches of type types.Patch"
base:
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
    patchesStrategicMerge:
      - patch.yaml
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
  deploy/patch.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
    spec:
      replicas: 2
head:
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
    patches:
      - patch.yaml
