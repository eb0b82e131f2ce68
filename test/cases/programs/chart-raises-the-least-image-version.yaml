summary: A semverCompare before a fail goes from 2.0.0 to 3.0.0, so a licence with the tag 2.5.0 no longer renders.
expect: breaking
count: 1
passes: false
bump: major
mentions:
- image.tag
evidence: model-labelled by docs/verdicts.md (a new fail stops values that worked)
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
    {{- if semverCompare "<3.0.0-0" (.Values.image.tag | default .Chart.AppVersion) }}
    {{- fail "this image is too old for a licence" }}
    {{- end }}
    {{- end }}
