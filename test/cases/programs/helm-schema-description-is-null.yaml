summary: A generated values schema has a null description.
expect: blocker
count: 1
passes: false
bump: none
evidence: "helm 4.2.0 template: refused. helm/helm pkg/chart/common/util/jsonschema.go compiles with santhosh-tekuri/jsonschema v6, which validates the schema against its metaschema"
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
          "type": "string",
          "description": null
        }
      }
    }
