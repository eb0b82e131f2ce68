summary: An umbrella chart raises a dependency, which renames a value that only the umbrella's own users may set.
expect: warning
count: 1
passes: true
bump: none
charts: test/charts
mentions:
  - logLevel
cause: dependency
evidence: 'helm 4.2.0: helm template with each version copied into charts/ gives the same objects, and ignores stamps.logLevel only on the head'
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
  test/charts/stamper-1.5.0/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.5.0
  test/charts/stamper-1.5.0/values.yaml: |
    workers: 1
    log:
      level: info
  test/charts/stamper-1.5.0/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      workers: {{ .Values.workers | quote }}
      level: {{ .Values.log.level | quote }}
  site/Chart.yaml: |
    apiVersion: v2
    name: site
    version: 1.0.0
    dependencies:
      - name: stamper
        version: 1.4.0
        repository: https://charts.example.com
        alias: stamps
  site/values.yaml: |
    stamps:
      workers: 3
head:
  site/Chart.yaml: |
    apiVersion: v2
    name: site
    version: 1.0.0
    dependencies:
      - name: stamper
        version: 1.5.0
        repository: https://charts.example.com
        alias: stamps
