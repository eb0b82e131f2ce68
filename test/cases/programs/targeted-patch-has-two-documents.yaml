summary: A patch with a target gains a second document.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - patch
evidence: 'kubectl apply -k, base then head, on kube-apiserver 1.34: Multiple Strategic-Merge Patches in one `patches` entry is not allowed to set `patches.target` field: [path: "patch.yaml"]'
base:
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
    patches:
      - path: patch.yaml
        target:
          kind: Deployment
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
  deploy/patch.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
    spec:
      replicas: 2
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
    spec:
      minReadySeconds: 5
