summary: A chart that is vendored as a dependency goes from 1.4.0 to 2.0.0.
expect: warning
mentions:
  - queue
count: 1
passes: true
bump: patch
evidence: model-labelled by docs/verdicts.md
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
    appVersion: "1.0.0"
    dependencies:
      - name: queue
        version: 1.4.0
  charts/widget/charts/queue/Chart.yaml: |
    apiVersion: v2
    name: queue
    version: 1.4.0
  charts/widget/charts/queue/templates/config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: widget-queue
    data:
      depth: "100"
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
  charts/widget/values.yaml: |
    image:
      repository: example.com/widget-operator
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
    appVersion: "1.1.0"
    dependencies:
      - name: queue
        version: 2.0.0
  charts/widget/charts/queue/Chart.yaml: |
    apiVersion: v2
    name: queue
    version: 2.0.0
