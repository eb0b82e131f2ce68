summary: A values schema refers to another file of the chart, which Helm looks for at the root of the disk.
expect: blocker
count: 1
passes: false
bump: none
evidence: "helm 4.2.0 template: refused. helm/helm pkg/chart/common/util/jsonschema.go compiles with santhosh-tekuri/jsonschema v6 under the address file:///values.schema.json"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/values.yaml: |
    endpoint: a
  chart/values.schema.json: |
    {
      "$schema": "http://json-schema.org/draft-07/schema#",
      "type": "object",
      "properties": {
        "endpoint": {
          "type": "string"
        }
      }
    }
  chart/templates/config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: lantern
    data:
      endpoint: {{ .Values.endpoint | quote }}
head:
  chart/values.schema.json: |
    {
      "$schema": "http://json-schema.org/draft-07/schema#",
      "type": "object",
      "properties": {
        "endpoint": {
          "$ref": "lantern-schemas/endpoint.json"
        }
      }
    }
  chart/lantern-schemas/endpoint.json: |
    {
      "type": "string"
    }
