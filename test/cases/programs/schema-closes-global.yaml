summary: A new schema closes global, which Helm fills with the parent's globals, so the chart can no longer be a dependency of a parent that sets any other one.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - global
evidence: "helm 4.2.0: a parent with global.region renders with the base and fails with the head"
source: cert-manager/cert-manager#7329, mended in 1.16.1
base:
  stamper/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.4.0
  stamper/values.yaml: |
    global:
      workers: 1
  stamper/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: stamper
    data:
      workers: {{ .Values.global.workers | quote }}
head:
  stamper/values.schema.json: |
    {
      "type": "object",
      "properties": {
        "global": {
          "type": "object",
          "additionalProperties": false,
          "properties": {
            "workers": {
              "type": "integer"
            }
          }
        }
      }
    }
