summary: The digest leaves values.yaml, and its read moves into a helper that gets the image in a dict.
expect: clean
count: 0
passes: true
bump: patch
evidence: 'helm template: same objects on both sides, by default and with {"image":{"digest":"sha256:abababababababababababababababababababababababababababababababab"}}'
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    description: The widget operator
    version: 1.0.0
    appVersion: "1.0.0"
  charts/widget/crds/widgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    size: {type: integer}
  charts/widget/templates/_helpers.tpl: |
    {{- define "widget.fullname" -}}
    {{- printf "%s-widget" .Release.Name | trunc 63 | trimSuffix "-" -}}
    {{- end }}

    {{- define "widget.selectorLabels" -}}
    app.kubernetes.io/name: widget
    app.kubernetes.io/instance: {{ .Release.Name }}
    {{- end }}

    {{- define "widget.labels" -}}
    {{ include "widget.selectorLabels" . }}
    helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}
    {{- end }}
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {{ include "widget.fullname" . }}
      labels:
        {{- include "widget.labels" . | nindent 4 }}
    spec:
      selector:
        matchLabels:
          {{- include "widget.selectorLabels" . | nindent 6 }}
      template:
        metadata:
          labels:
            {{- include "widget.selectorLabels" . | nindent 8 }}
        spec:
          containers:
            - name: manager
              image: "{{ .Values.image.repository }}{{ if .Values.image.digest }}@{{ .Values.image.digest }}{{ else }}:{{ .Values.image.tag | default .Chart.AppVersion }}{{ end }}"
              args:
                - --health-port=8081
  charts/widget/values.yaml: |
    image:
      repository: example.com/widget
      tag: ""
      digest: ""
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    description: The widget operator
    version: 1.1.0
    appVersion: "1.0.0"
  charts/widget/templates/_helpers.tpl: |
    {{- define "widget.fullname" -}}
    {{- printf "%s-widget" .Release.Name | trunc 63 | trimSuffix "-" -}}
    {{- end }}

    {{- define "widget.selectorLabels" -}}
    app.kubernetes.io/name: widget
    app.kubernetes.io/instance: {{ .Release.Name }}
    {{- end }}

    {{- define "widget.labels" -}}
    {{ include "widget.selectorLabels" . }}
    helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}
    {{- end }}

    {{- define "widget.image" -}}
    {{- if .image.digest -}}
    {{ .image.repository }}@{{ .image.digest }}
    {{- else -}}
    {{ .image.repository }}:{{ .image.tag | default .version }}
    {{- end -}}
    {{- end }}
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {{ include "widget.fullname" . }}
      labels:
        {{- include "widget.labels" . | nindent 4 }}
    spec:
      selector:
        matchLabels:
          {{- include "widget.selectorLabels" . | nindent 6 }}
      template:
        metadata:
          labels:
            {{- include "widget.selectorLabels" . | nindent 8 }}
        spec:
          containers:
            - name: manager
              image: {{ include "widget.image" (dict "image" .Values.image "version" .Chart.AppVersion) | quote }}
              args:
                - --health-port=8081
  charts/widget/values.yaml: |
    image:
      repository: example.com/widget
      tag: ""
