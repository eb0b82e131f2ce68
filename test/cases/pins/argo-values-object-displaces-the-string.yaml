summary: The raised chart renames a key of an Application's values string, which Argo CD never used, since there is a valuesObject.
expect: clean
count: 0
passes: true
bump: patch
charts: test/charts
evidence: 'helm 4.2.0: helm template with the valuesObject gives the same objects from both versions; argoproj/argo-cd docs/user-guide/helm.md, ''Helm Value Precedence'''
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
          valuesObject:
            workers: 3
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
          valuesObject:
            workers: 3
