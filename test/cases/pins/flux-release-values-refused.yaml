summary: A chart gains a closed schema that refuses a key set by the Flux HelmRelease which installs it from the same repository.
expect: blocker
count: 1
passes: false
bump: none
mentions:
  - threads
evidence: "helm 4.2.0: helm template with these values passes on the base chart and fails on the head's schema"
source: cert-manager/cert-manager#7375
base:
  charts/stamper/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.4.0
  charts/stamper/values.yaml: |
    workers: 1
  charts/stamper/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: stamper
    data:
      workers: {{ .Values.workers | quote }}
  clusters/live/stamper.yaml: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata:
      name: stamper
      namespace: tools
    spec:
      interval: 1h
      chart:
        spec:
          chart: ./charts/stamper
          sourceRef:
            kind: GitRepository
            name: flux-system
            namespace: flux-system
      values:
        workers: 3
        threads: 4
head:
  charts/stamper/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.6.0
  charts/stamper/values.schema.json: |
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
