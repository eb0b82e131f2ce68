summary: A StatefulSet's serviceName moves into a kustomize variable whose name has a dash; the build stays the same.
expect: clean
count: 0
passes: true
bump: none
evidence: "kubectl apply -k, base then head, on kube-apiserver 1.34: both succeed"
base:
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
      - service.yaml
  deploy/app.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: lantern
    spec:
      serviceName: lantern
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
  deploy/kustomization.yaml: |
    resources:
      - app.yaml
      - service.yaml
    configurations:
      - fields.yaml
    vars:
      - name: service-name
        objref:
          apiVersion: v1
          kind: Service
          name: lantern
  deploy/fields.yaml: |
    varReference:
      - kind: StatefulSet
        path: spec/serviceName
  deploy/app.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: lantern
    spec:
      serviceName: $(service-name)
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
