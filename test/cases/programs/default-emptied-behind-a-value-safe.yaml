summary: A default leaves values.yaml and the template falls back to the same key.
expect: clean
count: 0
passes: true
bump: none
evidence: model-labelled from the report
source: rowanruseler/helm-charts#294
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/values.yaml: |
    existingSecret: ""
    passwordKey: password
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget
    spec:
      selector:
        matchLabels:
          app: widget
      template:
        metadata:
          labels:
            app: widget
        spec:
          containers:
            - name: manager
              image: example.com/widget:1
              env:
                - name: ADMIN_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      {{- if .Values.existingSecret }}
                      name: {{ .Values.existingSecret }}
                      key: {{ .Values.passwordKey }}
                      {{- else }}
                      name: widget
                      key: password
                      {{- end }}
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/values.yaml: |
    existingSecret: ""
    passwordKey: ""
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget
    spec:
      selector:
        matchLabels:
          app: widget
      template:
        metadata:
          labels:
            app: widget
        spec:
          containers:
            - name: manager
              image: example.com/widget:1
              env:
                - name: ADMIN_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      {{- if .Values.existingSecret }}
                      name: {{ .Values.existingSecret }}
                      key: {{ .Values.passwordKey | default "password" }}
                      {{- else }}
                      name: widget
                      key: password
                      {{- end }}
