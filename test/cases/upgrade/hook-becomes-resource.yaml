summary: An object stops being a hook, and Helm refuses to adopt it.
expect: blocker
mentions:
  - default-widget
count: 1
passes: false
bump: major
evidence: helm upgrade on kube-apiserver 1.34
source: signalfx/splunk-otel-collector-chart#1620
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
  charts/widget/templates/widget.yaml: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: default-widget
      annotations:
        helm.sh/hook: post-install,post-upgrade
    spec:
      size: 1
  charts/widget/values.yaml: |
    {}
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/templates/widget.yaml: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: default-widget
    spec:
      size: 1
