summary: A dependency's condition now defaults to false, so its objects go.
expect: warning
count: 1
passes: true
bump: patch
mentions:
  - store.enabled
evidence: "helm template: the subchart's unmounted ConfigMap goes by default"
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    description: The widget operator
    version: 1.0.0
    appVersion: "1.0.0"
    dependencies:
      - name: store
        version: 0.1.0
        condition: store.enabled
  charts/widget/charts/store/Chart.yaml: |
    apiVersion: v2
    name: store
    version: 0.1.0
  charts/widget/charts/store/templates/configmap.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}-store
    data:
      cache-size: {{ .Values.cacheSize | quote }}
  charts/widget/charts/store/values.yaml: |
    cacheSize: 64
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
              image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
              args:
                - --health-port=8081
  charts/widget/values.yaml: |
    image:
      repository: example.com/widget
      tag: ""

    store:
      enabled: true
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    description: The widget operator
    version: 1.1.0
    appVersion: "1.0.0"
    dependencies:
      - name: store
        version: 0.1.0
        condition: store.enabled
  charts/widget/values.yaml: |
    image:
      repository: example.com/widget
      tag: ""

    store:
      enabled: false
