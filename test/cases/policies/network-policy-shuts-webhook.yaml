summary: A new NetworkPolicy admits only the metrics port, so the API server can't reach the webhook.
expect: warning
count: 1
passes: true
bump: patch
mentions:
  - NetworkPolicy
  - "9443"
evidence: model-labelled from the report
source: bitnami/charts#23181
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/values.yaml: |
    {}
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
              ports:
                - name: webhook
                  containerPort: 9443
                - name: metrics
                  containerPort: 8080
  charts/widget/templates/service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: widget-webhook
    spec:
      selector:
        app: widget
      ports:
        - name: https
          port: 443
          targetPort: webhook
  charts/widget/templates/webhook.yaml: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: widget
    webhooks:
      - name: widgets.example.com
        admissionReviewVersions:
          - v1
        sideEffects: None
        clientConfig:
          service:
            name: widget-webhook
            namespace: {{ .Release.Namespace }}
        rules:
          - apiGroups:
              - example.com
            apiVersions:
              - v1
            operations:
              - CREATE
              - UPDATE
            resources:
              - widgets
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/templates/networkpolicy.yaml: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      name: widget
    spec:
      podSelector:
        matchLabels:
          app: widget
      policyTypes:
        - Ingress
      ingress:
        - ports:
            - port: 8080
