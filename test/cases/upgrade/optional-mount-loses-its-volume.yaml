summary: With TLS turned on, a volume is renamed and its mount is not.
expect: breaking
mentions:
  - certs
count: 1
passes: false
bump: major
evidence: "helm upgrade on kube-apiserver 1.34: refused by Helm 3 and 4, only with tls.enabled: true"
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
          app: widget-operator
      template:
        metadata:
          labels:
            app: widget-operator
        spec:
          containers:
            - name: manager
              image: "{{ .Values.image.repository }}:{{ .Chart.AppVersion }}"
              {{- if .Values.tls.enabled }}
              volumeMounts:
                - name: certs
                  mountPath: /etc/tls
              {{- end }}
          {{- if .Values.tls.enabled }}
          volumes:
            - name: certs
              secret:
                secretName: widget-tls
          {{- end }}
  charts/widget/values.yaml: |
    image:
      repository: example.com/widget-operator
    tls:
      enabled: false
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
          app: widget-operator
      template:
        metadata:
          labels:
            app: widget-operator
        spec:
          containers:
            - name: manager
              image: "{{ .Values.image.repository }}:{{ .Chart.AppVersion }}"
              {{- if .Values.tls.enabled }}
              volumeMounts:
                - name: certs
                  mountPath: /etc/tls
              {{- end }}
          {{- if .Values.tls.enabled }}
          volumes:
            - name: tls
              secret:
                secretName: widget-tls
          {{- end }}
