summary: A vendored subchart's new schema refuses the parent's own values.yaml, so nobody can install the chart; a major bump lets it pass.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - threads
evidence: "helm 4.2.0: helm template of the head fails with no values given"
baseTag: v1.0.0
base:
  site/Chart.yaml: |
    apiVersion: v2
    name: site
    version: 1.0.0
    dependencies:
      - name: stamper
        version: 1.4.0
        repository: https://charts.example.com
  site/values.yaml: |
    stamper:
      workers: 3
      threads: 4
  site/charts/stamper/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.4.0
  site/charts/stamper/values.yaml: |
    workers: 1
  site/charts/stamper/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: stamper
    data:
      workers: {{ .Values.workers | quote }}
head:
  site/Chart.yaml: |
    apiVersion: v2
    name: site
    version: 2.0.0
    dependencies:
      - name: stamper
        version: 1.6.0
        repository: https://charts.example.com
  site/charts/stamper/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.6.0
  site/charts/stamper/values.schema.json: |
    {
      "type": "object",
      "additionalProperties": false,
      "properties": {
        "workers": {
          "type": "integer"
        },
        "global": {
          "type": "object"
        }
      }
    }
