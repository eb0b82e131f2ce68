summary: Only an OCIRepository's tag moves. The chart that the untouched HelmRelease takes from it changes a Deployment's selector.
expect: blocker
count: 1
passes: false
bump: patch
charts: test/charts
mentions:
  - selector
  - stamper-exporter
file: apps/stamper/source.yaml
evidence: 'helm 4.2.0: helm template with these values gives two selectors for stamper-exporter; kube-apiserver 1.34 refuses the update'
base:
  test/charts/stamper-1.4.0/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.4.0
  test/charts/stamper-1.4.0/values.yaml: |
    workers: 1
    logLevel: info
    exporter:
      enabled: true
  test/charts/stamper-1.4.0/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      workers: {{ .Values.workers | quote }}
      level: {{ .Values.logLevel | quote }}
  test/charts/stamper-1.4.0/templates/exporter.yaml: |
    {{- if .Values.exporter.enabled }}
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {{ .Release.Name }}-exporter
    spec:
      selector:
        matchLabels: {app: exporter}
      template:
        metadata:
          labels: {app: exporter}
        spec:
          containers:
            - name: main
              image: example.com/stamper:1
    {{- end }}
  test/charts/stamper-2.0.0/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 2.0.0
  test/charts/stamper-2.0.0/values.yaml: |
    workers: 1
    logLevel: info
    exporter:
      enabled: true
  test/charts/stamper-2.0.0/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      workers: {{ .Values.workers | quote }}
      level: {{ .Values.logLevel | quote }}
  test/charts/stamper-2.0.0/templates/exporter.yaml: |
    {{- if .Values.exporter.enabled }}
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {{ .Release.Name }}-exporter
    spec:
      selector:
        matchLabels: {app: exporter, tier: metrics}
      template:
        metadata:
          labels: {app: exporter, tier: metrics}
        spec:
          containers:
            - name: main
              image: example.com/stamper:1
    {{- end }}
  apps/stamper/kustomization.yaml: |
    resources:
      - source.yaml
      - release.yaml
  apps/stamper/source.yaml: |
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: OCIRepository
    metadata:
      name: stamper
      namespace: tools
    spec:
      interval: 1h
      url: oci://registry.example.com/charts/stamper
      ref:
        tag: 1.4.0
  apps/stamper/release.yaml: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata:
      name: stamper
      namespace: tools
    spec:
      interval: 1h
      chartRef:
        kind: OCIRepository
        name: stamper
      values:
        workers: 3
head:
  apps/stamper/source.yaml: |
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: OCIRepository
    metadata:
      name: stamper
      namespace: tools
    spec:
      interval: 1h
      url: oci://registry.example.com/charts/stamper
      ref:
        tag: 2.0.0
