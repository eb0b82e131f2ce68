summary: A Service is renamed, and a kustomize variable still refers to the old name.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - SERVICE_NAME
evidence: "kubectl apply -k, base then head, on kube-apiserver 1.34: var '{SERVICE_NAME Service.v1.[noGrp] {metadata.name}}' cannot be mapped to a field in the set of known resources"
base:
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
      - service.yaml
    vars:
      - name: SERVICE_NAME
        objref:
          apiVersion: v1
          kind: Service
          name: lantern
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
              args:
                - --peer=$(SERVICE_NAME)
  deploy/service.yaml: |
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
head:
  deploy/service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: beacon
    spec:
      selector:
        app: lantern
      ports:
        - name: web
          port: 80
