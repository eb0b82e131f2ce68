summary: Two port values move into a map; each old key's successor is the one that reaches the same port of the Service.
expect: breaking
count: 2
passes: false
bump: major
mentions:
  - service.ports.web
  - service.ports.tls
evidence: "helm template 4.2: service.securePort=9321 on the base and service.ports.tls=9321 on the head print the same Service; service.ports.web=9321 changes the other port"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/values.yaml: |
    service:
      type: ClusterIP
      port: 80
      securePort: 443
  chart/templates/service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: lantern
    spec:
      type: {{ .Values.service.type }}
      selector:
        app: lantern
      ports:
        - name: web
          port: {{ .Values.service.port }}
        - name: secure
          port: {{ .Values.service.securePort }}
head:
  chart/values.yaml: |
    service:
      type: ClusterIP
      ports:
        web: 80
        tls: 443
  chart/templates/service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: lantern
    spec:
      type: {{ .Values.service.type }}
      selector:
        app: lantern
      ports:
        - name: web
          port: {{ .Values.service.ports.web }}
        - name: secure
          port: {{ .Values.service.ports.tls }}
