summary: A field of the items that range walks is renamed, and the default list is empty.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - secretMounts
values:
  secretMounts:
    - name: token
      mountPath: /etc/token
evidence: "helm template: the values change the output before and are ignored after"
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
          {{- with .Values.secretMounts }}
          volumes:
            {{- range . }}
            - name: {{ .name }}
              secret:
                secretName: {{ .name }}
            {{- end }}
          {{- end }}
          containers:
            - name: manager
              image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
              args:
                - --health-port=8081
              {{- with .Values.secretMounts }}
              volumeMounts:
                {{- range . }}
                - name: {{ .name }}
                  mountPath: {{ .mountPath | default (printf "/secrets/%s" .name) }}
                {{- end }}
              {{- end }}
  charts/widget/values.yaml: |
    image:
      repository: example.com/widget
      tag: ""

    # Secrets to mount, as a list of name and mountPath.
    secretMounts: []
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    description: The widget operator
    version: 1.1.0
    appVersion: "1.0.0"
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
          {{- with .Values.secretMounts }}
          volumes:
            {{- range . }}
            - name: {{ .name }}
              secret:
                secretName: {{ .name }}
            {{- end }}
          {{- end }}
          containers:
            - name: manager
              image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
              args:
                - --health-port=8081
              {{- with .Values.secretMounts }}
              volumeMounts:
                {{- range . }}
                - name: {{ .name }}
                  mountPath: {{ .path | default (printf "/secrets/%s" .name) }}
                {{- end }}
              {{- end }}
  charts/widget/values.yaml: |
    image:
      repository: example.com/widget
      tag: ""

    # Secrets to mount, as a list of name and path.
    secretMounts: []
