summary: A chart gains a closed schema that refuses a key in the values file of the Argo CD Application which installs it from the same repository.
expect: blocker
count: 1
passes: false
bump: none
mentions:
  - threads
evidence: "helm 4.2.0: helm template with these values passes on the base chart and fails on the head's schema"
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
  envs/live/stamper.yaml: |
    workers: 3
    threads: 4
  apps/stamper.yaml: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata:
      name: stamper
      namespace: argocd
    spec:
      project: default
      destination:
        name: in-cluster
        namespace: tools
      source:
        repoURL: https://git.example.com/team/site.git
        targetRevision: HEAD
        path: charts/stamper
        helm:
          valueFiles:
            - ../../envs/live/stamper.yaml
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
