summary: A chart renames a value under a major bump. The HelmRelease that installs it by path from the same repository still sets the old one.
expect: breaking
count: 2
passes: false
bump: major
mentions:
  - logLevel
file: apps/stamper/release.yaml
evidence: 'helm 4.2.0: helm template with these values renders debug from 1.4.0, and info from 2.0.0'
baseTag: stamper-1.4.0
base:
  charts/stamper/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.4.0
  charts/stamper/values.yaml: |
    workers: 1
    logLevel: info
  charts/stamper/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      workers: {{ .Values.workers | quote }}
      level: {{ .Values.logLevel | quote }}
  apps/stamper/kustomization.yaml: |
    resources:
      - release.yaml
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
          chart: ./charts/stamper
          sourceRef:
            kind: GitRepository
            name: flux-system
            namespace: flux-system
      values:
        logLevel: debug
head:
  charts/stamper/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 2.0.0
  charts/stamper/values.yaml: |
    workers: 1
    log:
      level: info
  charts/stamper/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      workers: {{ .Values.workers | quote }}
      level: {{ .Values.log.level | quote }}
