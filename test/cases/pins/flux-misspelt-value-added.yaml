summary: A HelmRelease gains a value that its chart has never read.
expect: warning
count: 1
passes: true
bump: patch
charts: test/charts
mentions:
  - loglevel
file: apps/stamper/release.yaml
evidence: 'helm 4.2.0: helm template gives the same objects with and without it'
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
          version: 1.4.0
          sourceRef:
            kind: HelmRepository
            name: vendor
      values:
        workers: 3
        loglevel: debug
