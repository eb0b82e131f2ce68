summary: A HelmRelease goes up three major versions of a remote chart; the report says 'No break' and never that the chart wasn't read.
expect: warning
mentions:
  - stamper
count: 1
passes: true
bump: patch
evidence: model-labelled; README.md promises that the report says what wasn't downloaded
base:
  tools/vendor.yaml: |
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata:
      name: vendor
      namespace: tools
    spec:
      url: https://charts.example.com
  tools/release.yaml: |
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
        threads: 4
  tools/kustomization.yaml: |
    resources:
      - vendor.yaml
      - release.yaml
head:
  tools/release.yaml: |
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
          version: 4.0.0
          sourceRef:
            kind: HelmRepository
            name: vendor
      values:
        workers: 3
        threads: 4
