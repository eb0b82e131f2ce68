summary: A HelmRelease gains a releaseName, so Flux uninstalls the release, with its claim, and installs another.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - releaseName
evidence: model-labelled; fluxcd/helm-controller docs/spec/v2/helmreleases.md, 'Release name'
base:
  charts/stamper/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.4.0
  charts/stamper/values.yaml: |
    workers: 1
  charts/stamper/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: stamper
    data:
      workers: {{ .Values.workers | quote }}
  charts/stamper/templates/claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: stamper
    spec:
      accessModes: [ReadWriteOnce]
      resources:
        requests:
          storage: 1Gi
  clusters/live/stamper.yaml: |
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
        workers: 3
        threads: 4
head:
  clusters/live/stamper.yaml: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata:
      name: stamper
      namespace: tools
    spec:
      interval: 1h
      releaseName: stamps
      chart:
        spec:
          chart: ./charts/stamper
          sourceRef:
            kind: GitRepository
            name: flux-system
            namespace: flux-system
      values:
        workers: 3
        threads: 4
