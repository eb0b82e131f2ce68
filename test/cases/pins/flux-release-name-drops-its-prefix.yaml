summary: 'A HelmRelease with a targetNamespace gains releaseName: stamper. Its release was tools-stamper, so Flux uninstalls that, with its claim.'
expect: breaking
count: 1
passes: false
bump: major
charts: test/charts
mentions:
  - tools-stamper
file: apps/stamper/release.yaml
evidence: 'helm 4.2.0: helm template names the claim after the release; fluxcd/helm-controller docs/spec/v2/helmreleases.md, ''Release name'''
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
  test/charts/stamper-1.4.0/templates/claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: {{ .Release.Name }}
    spec:
      accessModes: [ReadWriteOnce]
      resources:
        requests: {storage: 1Gi}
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
      targetNamespace: tools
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
      releaseName: stamper
      targetNamespace: tools
