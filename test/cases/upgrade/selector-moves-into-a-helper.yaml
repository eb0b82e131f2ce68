summary: The Deployment's selector moves into a helper that writes the same labels in another order.
expect: clean
count: 0
passes: true
bump: patch
evidence: "helm upgrade on kube-apiserver 1.34: accepted by Helm 3 and 4"
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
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
      names:
        kind: Widget
        plural: widgets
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
                    size:
                      type: integer
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget-operator
    spec:
      selector:
        matchLabels:
          app.kubernetes.io/instance: {{ .Release.Name }}
          app.kubernetes.io/name: widget
      template:
        metadata:
          labels:
            app.kubernetes.io/instance: {{ .Release.Name }}
            app.kubernetes.io/name: widget
        spec:
          containers:
            - name: manager
              image: "{{ .Values.image.repository }}:{{ .Chart.AppVersion }}"
  charts/widget/values.yaml: |
    image:
      repository: example.com/widget-operator
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
    appVersion: "1.1.0"
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget-operator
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
              image: "{{ .Values.image.repository }}:{{ .Chart.AppVersion }}"
  charts/widget/templates/_helpers.tpl: |
    {{- define "widget.selectorLabels" -}}
    app.kubernetes.io/name: {{ .Chart.Name }}
    app.kubernetes.io/instance: {{ .Release.Name }}
    {{- end }}
