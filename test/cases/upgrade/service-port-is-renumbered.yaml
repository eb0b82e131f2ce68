summary: A Service's port goes from 8080 to 80.
expect: warning
mentions:
  - widget-api
  - "8080"
count: 1
passes: true
bump: patch
evidence: model-labelled by docs/verdicts.md
base:
  deploy/crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    size:
                      type: integer
  deploy/operator.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget-operator
    spec:
      selector:
        matchLabels:
          app: widget-operator
      template:
        metadata:
          labels:
            app: widget-operator
        spec:
          containers:
            - name: manager
              image: example.com/widget-operator:1.0.0
  deploy/service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: widget-api
    spec:
      selector:
        app: widget-operator
      ports:
        - name: http
          port: 8080
          targetPort: 8080
head:
  deploy/service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: widget-api
    spec:
      selector:
        app: widget-operator
      ports:
        - name: http
          port: 80
          targetPort: 8080
