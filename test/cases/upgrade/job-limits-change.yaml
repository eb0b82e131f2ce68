summary: A Job keeps its name and template, and changes its retry limit and deadline.
expect: clean
count: 0
passes: true
bump: patch
evidence: "kubectl apply on kube-apiserver 1.34: accepted"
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
  deploy/migrate.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: widget-migrate
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: migrate
              image: example.com/migrate:1.0.0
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
head:
  deploy/migrate.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: widget-migrate
    spec:
      backoffLimit: 5
      activeDeadlineSeconds: 600
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: migrate
              image: example.com/migrate:1.0.0
