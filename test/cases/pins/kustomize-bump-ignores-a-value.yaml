summary: A helmCharts entry goes up a major version of its chart, which renames a key of its valuesFile.
expect: breaking
count: 1
passes: false
bump: major
charts: test/charts
mentions:
  - logLevel
file: apps/stamper/values.yaml
evidence: 'kustomize 5.8.1 with helm 4.2.0, and each chart in the chart home: kustomize build --enable-helm renders debug on the base, and info on the head'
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
  apps/stamper/kustomization.yaml: |
    helmCharts:
      - name: stamper
        repo: https://charts.example.com
        version: 1.4.0
        releaseName: stamper
        namespace: tools
        valuesFile: values.yaml
  apps/stamper/values.yaml: |
    logLevel: debug
head:
  apps/stamper/kustomization.yaml: |
    helmCharts:
      - name: stamper
        repo: https://charts.example.com
        version: 2.0.0
        releaseName: stamper
        namespace: tools
        valuesFile: values.yaml
