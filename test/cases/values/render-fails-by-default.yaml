summary: A second env key in values.yaml makes the default Deployment invalid YAML.
expect: blocker
mentions:
  - deployment.yaml
count: 1
passes: false
bump: patch
evidence: helm upgrade on kube-apiserver 1.34
source: grafana/grafana-operator#1315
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
              env:
                - name: POD
                  value: widget
                {{- with .Values.env }}
                {{- toYaml . | nindent 12 }}
                {{- end }}
  charts/widget/values.yaml: |
    env: []
    logLevel: info
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/values.yaml: |
    env: []
    logLevel: info
    env:
      agentImage: example.com/agent:1
