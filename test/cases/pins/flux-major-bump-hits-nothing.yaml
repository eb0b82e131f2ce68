summary: A HelmRelease goes up a major version of its chart, which renames a value that the release doesn't set.
expect: clean
count: 0
passes: true
bump: patch
charts: test/charts
evidence: 'helm 4.2.0: helm template with these values gives the same objects from both versions'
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
    resources:
      - source.yaml
      - release.yaml
  apps/stamper/source.yaml: |
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata:
      name: vendor
      namespace: tools
    spec:
      interval: 1h
      url: https://charts.example.com
  apps/stamper/release.yaml: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata:
      name: stamper
      namespace: tools
    spec:
      interval: 1h
      chart:
        spec:
          chart: stamper
          version: 1.4.0
          sourceRef:
            kind: HelmRepository
            name: vendor
      values:
        workers: 3
head:
  apps/stamper/release.yaml: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata:
      name: stamper
      namespace: tools
    spec:
      interval: 1h
      chart:
        spec:
          chart: stamper
          version: 2.0.0
          sourceRef:
            kind: HelmRepository
            name: vendor
      values:
        workers: 3
