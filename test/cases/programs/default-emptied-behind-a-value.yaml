summary: A default is emptied, and with existingSecret set the Deployment then has an empty key, which the API server refuses.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - key
values:
  existingSecret: mine
evidence: helm 4.2 on kube-apiserver 1.34.3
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
