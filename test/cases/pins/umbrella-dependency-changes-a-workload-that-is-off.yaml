summary: An umbrella chart raises a dependency, which changes the selector of a Deployment that the umbrella's values switch off, and its users may switch on.
expect: warning
count: 1
passes: true
bump: none
charts: test/charts
mentions:
  - selector
cause: dependency
evidence: 'helm 4.2.0: helm template with each version copied into charts/ gives the same objects, and two selectors with the exporter on'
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
  test/charts/stamper-1.5.0/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.5.0
  test/charts/stamper-1.5.0/values.yaml: |
    workers: 1
    logLevel: info
    exporter:
      enabled: true
  test/charts/stamper-1.5.0/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      workers: {{ .Values.workers | quote }}
      level: {{ .Values.logLevel | quote }}
  test/charts/stamper-1.5.0/templates/exporter.yaml: |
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
  site/Chart.yaml: |
    apiVersion: v2
    name: site
    version: 1.0.0
    dependencies:
      - name: stamper
        version: 1.4.0
        repository: https://charts.example.com
  site/values.yaml: |
    stamper:
      exporter:
        enabled: false
head:
  site/Chart.yaml: |
    apiVersion: v2
    name: site
    version: 1.0.0
    dependencies:
      - name: stamper
        version: 1.5.0
        repository: https://charts.example.com
