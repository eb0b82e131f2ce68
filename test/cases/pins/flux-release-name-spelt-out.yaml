summary: A HelmRelease with a targetNamespace gains the releaseName that it had by default.
expect: clean
count: 0
passes: true
bump: patch
charts: test/charts
evidence: model-labelled; fluxcd/helm-controller docs/spec/v2/helmreleases.md, 'Release name'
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
      releaseName: tools-stamper
      targetNamespace: tools
