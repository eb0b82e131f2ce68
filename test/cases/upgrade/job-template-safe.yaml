summary: The Job is a hook, so Helm makes it anew.
expect: clean
count: 0
passes: true
bump: patch
evidence: helm upgrade on kube-apiserver 1.34
source: newrelic/helm-charts#248
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/crds/widgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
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
                    size: {type: integer}
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget
    spec:
      selector:
        matchLabels: {app: widget}
      template:
        metadata:
          labels: {app: widget}
        spec:
          containers:
            - name: manager
              image: example.com/widget:1
  charts/widget/templates/job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: widget-setup
      annotations:
        helm.sh/hook: post-install,post-upgrade
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - {name: setup, image: "example.com/setup:1"}
  charts/widget/values.yaml: |
    {}
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/templates/job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: widget-setup
      annotations:
        helm.sh/hook: post-install,post-upgrade
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - {name: setup, image: "example.com/setup:2"}
