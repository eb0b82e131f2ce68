summary: A template reads into a new map of values, which --reuse-values leaves out.
expect: warning
mentions:
  - tracing
count: 1
passes: true
bump: minor
evidence: helm upgrade on kube-apiserver 1.34
source: cilium/cilium#33841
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
              args:
                - --log={{ .Values.logLevel }}
  charts/widget/values.yaml: |
    logLevel: info
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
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
              args:
                - --log={{ .Values.logLevel }}
                {{- if .Values.tracing.enabled }}
                - --trace
                {{- end }}
  charts/widget/values.yaml: |
    logLevel: info
    tracing:
      enabled: false
