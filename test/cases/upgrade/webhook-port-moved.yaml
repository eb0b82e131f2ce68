summary: The Service and the webhook leave port 443 together, and the installed webhook calls 443 until it is updated.
expect: warning
mentions:
  - widget-webhook
count: 1
passes: true
bump: patch
evidence: model-labelled by docs/verdicts.md
source: VictoriaMetrics/helm-charts#1508
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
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
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget
    spec:
      selector:
        matchLabels: {app: widget}
      template:
        metadata:
          labels: {app: widget}
        spec:
          containers:
            - name: manager
              image: example.com/widget:1
  charts/widget/templates/service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: widget-webhook
    spec:
      selector: {app: widget}
      ports:
        - {name: webhook, port: 443, targetPort: 9443}
  charts/widget/templates/webhook.yaml: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: widget
    webhooks:
      - name: widgets.example.com
        admissionReviewVersions: [v1]
        sideEffects: None
        clientConfig:
          service:
            name: widget-webhook
            namespace: {{ .Release.Namespace }}
        rules:
          - {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [widgets]}
  charts/widget/templates/widget.yaml: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: main
      labels:
        chart: widget-{{ .Chart.Version }}
    spec:
      size: 1
  charts/widget/values.yaml: |
    {}
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/templates/service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: widget-webhook
    spec:
      selector: {app: widget}
      ports:
        - {name: webhook, port: 9443, targetPort: 9443}
  charts/widget/templates/webhook.yaml: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: widget
    webhooks:
      - name: widgets.example.com
        admissionReviewVersions: [v1]
        sideEffects: None
        clientConfig:
          service:
            name: widget-webhook
            namespace: {{ .Release.Namespace }}
            port: 9443
        rules:
          - {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [widgets]}
