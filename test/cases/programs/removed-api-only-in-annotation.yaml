summary: A new CronJob is batch/v1 and names the removed version only inside an annotation, which pluto reported.
expect: clean
count: 0
passes: true
bump: patch
evidence: model-labelled from the report
source: FairwindsOps/pluto#495
base:
  .upgate.yaml: |
    kubernetes: { min: "1.25", max: "1.34" }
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
      name: widget
      namespace: widget-system
    spec:
      selector:
        matchLabels:
          app: widget
      template:
        metadata:
          labels:
            app: widget
        spec:
          containers:
            - name: manager
              image: example.com/widget:1
head:
  deploy/sweep.yaml: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: widget-sweep
      namespace: widget-system
      annotations:
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"batch/v1beta1","kind":"CronJob","metadata":{"name":"widget-sweep"}}
    spec:
      schedule: 0 3 * * *
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: sweep
                  image: example.com/widget:1
