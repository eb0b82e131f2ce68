summary: A container lists one variable twice, which server-side apply refuses.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - SIGNING_KEY
evidence: helm 4.2 on kube-apiserver 1.34.3
source: airbytehq/airbyte#58591
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/values.yaml: |
    {}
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
                - name: LOG_LEVEL
                  value: info
                - name: SIGNING_KEY
                  valueFrom:
                    secretKeyRef:
                      name: widget-auth
                      key: signing
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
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
                - name: SIGNING_KEY
                  valueFrom:
                    secretKeyRef:
                      name: widget-auth
                      key: signing
                - name: LOG_LEVEL
                  value: info
                - name: SIGNING_KEY
                  valueFrom:
                    secretKeyRef:
                      name: widget-auth
                      key: signing
