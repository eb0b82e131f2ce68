summary: The same bound goes down to 1.0.0, so more values render.
expect: clean
count: 0
passes: true
bump: none
evidence: model-labelled by docs/verdicts.md
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.4.0
    appVersion: 3.1.0
  chart/values.yaml: |
    licence: ""
    image:
      tag: ""
  chart/templates/manager.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: kiln-manager
    spec:
      selector:
        matchLabels:
          app: kiln
      template:
        metadata:
          labels:
            app: kiln
        spec:
          containers:
          - name: manager
            image: registry.example.com/kiln-operator:{{ .Values.image.tag | default .Chart.AppVersion }}
  chart/templates/check.yaml: |
    {{- if .Values.licence }}
    {{- if semverCompare "<2.0.0-0" (.Values.image.tag | default .Chart.AppVersion) }}
    {{- fail "this image is too old for a licence" }}
    {{- end }}
    {{- end }}
head:
  chart/templates/check.yaml: |
    {{- if .Values.licence }}
    {{- if semverCompare "<1.0.0-0" (.Values.image.tag | default .Chart.AppVersion) }}
    {{- fail "this image is too old for a licence" }}
    {{- end }}
    {{- end }}
