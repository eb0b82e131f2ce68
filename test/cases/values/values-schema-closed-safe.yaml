summary: The closed object is a new key of a root that was closed already.
expect: clean
count: 0
passes: true
bump: none
evidence: helm upgrade on kube-apiserver 1.34
source: open-telemetry/opentelemetry-helm-charts#1097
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
                {{- range $k, $v := .Values.env }}
                - {name: {{ $k }}, value: {{ $v | quote }}}
                {{- end }}
  charts/widget/values.schema.json: |
    {
      "type": "object",
      "additionalProperties": false,
      "properties": {
        "env": {
          "type": "object",
          "properties": {
            "LOG_LEVEL": {
              "type": "string"
            }
          }
        }
      }
    }
  charts/widget/values.yaml: |
    env:
      LOG_LEVEL: info
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/values.schema.json: |
    {
      "type": "object",
      "additionalProperties": false,
      "properties": {
        "env": {
          "type": "object",
          "properties": {
            "LOG_LEVEL": {
              "type": "string"
            }
          }
        },
        "probe": {
          "type": "object",
          "additionalProperties": false,
          "properties": {
            "port": {
              "type": "integer"
            }
          }
        }
      }
    }
