summary: An Application goes up a major version of its chart, which renames a key of its values string.
expect: breaking
count: 1
passes: false
bump: major
charts: test/charts
mentions:
  - logLevel
file: argo/stamper.yaml
evidence: 'helm 4.2.0: helm template with these values renders debug from 1.4.0, and info from 2.0.0'
base:
  test/charts/stamper-1.4.0/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.4.0
  test/charts/stamper-1.4.0/values.yaml: |
    workers: 1
    logLevel: info
  test/charts/stamper-1.4.0/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      workers: {{ .Values.workers | quote }}
      level: {{ .Values.logLevel | quote }}
  test/charts/stamper-2.0.0/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 2.0.0
  test/charts/stamper-2.0.0/values.yaml: |
    workers: 1
    log:
      level: info
  test/charts/stamper-2.0.0/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      workers: {{ .Values.workers | quote }}
      level: {{ .Values.log.level | quote }}
  argo/stamper.yaml: |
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
        repoURL: https://charts.example.com
        chart: stamper
        targetRevision: 1.4.0
        helm:
          values: |
            logLevel: debug
head:
  argo/stamper.yaml: |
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
        repoURL: https://charts.example.com
        chart: stamper
        targetRevision: 2.0.0
        helm:
          values: |
            logLevel: debug
