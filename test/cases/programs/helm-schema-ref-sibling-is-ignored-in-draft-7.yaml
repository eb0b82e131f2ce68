summary: A draft-07 values schema gains a keyword beside a $ref, where it means nothing.
expect: clean
count: 0
passes: true
bump: none
evidence: "helm 4.2.0 template: accepted. In draft-07, santhosh-tekuri/jsonschema ignores what stands beside $ref"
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
          "$ref": "#/definitions/text"
        }
      },
      "definitions": {
        "text": {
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
          "$ref": "#/definitions/text",
          "minLength": 3
        }
      },
      "definitions": {
        "text": {
          "type": "string"
        }
      }
    }
