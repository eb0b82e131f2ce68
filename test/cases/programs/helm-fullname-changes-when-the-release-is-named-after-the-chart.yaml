summary: The name helper loses its branch for releases whose name contains the chart's, so their claim is renamed.
expect: breaking
mentions:
  - data
count: 1
passes: false
bump: major
evidence: "helm 4.2.0 upgrade of the release 'lantern' on kube-apiserver 1.34: lantern-data is deleted and lantern-lantern-data is made. The branch is in what helm create writes: helm/helm pkg/chart/v2/util/create.go"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/_helpers.tpl: |
    {{- define "lantern.fullname" -}}
    {{- if contains .Chart.Name .Release.Name }}{{ .Release.Name }}{{ else }}{{ .Release.Name }}-{{ .Chart.Name }}{{ end }}
    {{- end -}}
  chart/templates/claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: {{ include "lantern.fullname" . }}-data
    spec:
      accessModes:
        - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
head:
  chart/templates/_helpers.tpl: |
    {{- define "lantern.fullname" -}}
    {{- .Release.Name }}-{{ .Chart.Name }}
    {{- end -}}
