summary: A chart under a kustomization's charts/ folder gains a closed schema that refuses its valuesInline, so the kustomization stops building; nothing needs downloading.
expect: blocker
count: 1
passes: false
bump: none
mentions:
  - threads
evidence: kustomize build --enable-helm passes on the base and fails on the head
base:
  live/charts/stamper/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.4.0
  live/charts/stamper/values.yaml: |
    workers: 1
  live/charts/stamper/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: stamper
    data:
      workers: {{ .Values.workers | quote }}
  live/kustomization.yaml: |
    helmCharts:
      - name: stamper
        releaseName: stamper
        valuesInline:
          workers: 3
          threads: 4
head:
  live/charts/stamper/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.6.0
  live/charts/stamper/values.schema.json: |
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
