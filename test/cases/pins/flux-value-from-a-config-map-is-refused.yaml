summary: The raised chart's schema refuses a value that the HelmRelease takes from a ConfigMap.
expect: blocker
count: 1
passes: false
bump: patch
charts: test/charts
mentions:
  - logLevel
file: apps/stamper/settings.yaml
evidence: 'helm 4.2.0: helm template with these values passes with 1.4.0, and fails on the schema of 2.0.0'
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
  test/charts/stamper-1.4.0/values.schema.json: |
    {"type": "object", "properties": {"logLevel": {"enum": ["info", "debug", "trace"]}}}
  test/charts/stamper-2.0.0/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 2.0.0
  test/charts/stamper-2.0.0/values.yaml: |
    workers: 1
    logLevel: info
  test/charts/stamper-2.0.0/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      workers: {{ .Values.workers | quote }}
      level: {{ .Values.logLevel | quote }}
  test/charts/stamper-2.0.0/values.schema.json: |
    {"type": "object", "properties": {"logLevel": {"enum": ["info", "debug"]}}}
  apps/stamper/kustomization.yaml: |
    resources:
      - source.yaml
      - release.yaml
      - settings.yaml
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
      valuesFrom:
        - kind: ConfigMap
          name: stamper-values
      values:
        workers: 3
  apps/stamper/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: stamper-values
      namespace: tools
    data:
      values.yaml: |
        logLevel: trace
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
      valuesFrom:
        - kind: ConfigMap
          name: stamper-values
      values:
        workers: 3
