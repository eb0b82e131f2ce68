summary: The metrics Service leaves the chart.
expect: warning
mentions:
  - widget-metrics
count: 1
passes: true
bump: patch
evidence: "helm upgrade on kube-apiserver 1.34: accepted by Helm 3 and 4, the Service is deleted"
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
    appVersion: "1.0.0"
  charts/widget/crds/widgets.yaml: |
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
  charts/widget/templates/deployment.yaml: |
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
              image: "{{ .Values.image.repository }}:{{ .Chart.AppVersion }}"
  charts/widget/templates/service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: widget-metrics
    spec:
      selector:
        app: widget-operator
      ports:
        - name: http
          port: 8080
  charts/widget/values.yaml: |
    image:
      repository: example.com/widget-operator
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
    appVersion: "1.1.0"
  charts/widget/templates/service.yaml: null
