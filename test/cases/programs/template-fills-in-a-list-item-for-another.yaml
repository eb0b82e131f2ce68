summary: One template fills in a key on the items of a list in the values, and another, which now also reads the revision, relies on it.
expect: clean
count: 0
passes: true
bump: patch
evidence: "helm 4.2 install, then upgrade, on kube-apiserver 1.34: both succeed"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/values.yaml: |
    listeners:
      - port: 8080
  chart/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
    spec:
      selector:
        matchLabels:
          app: lantern
      template:
        metadata:
          labels:
            app: lantern
        spec:
          containers:
            - name: main
              image: example.com/lantern:1.0.0
              ports:
                {{- range .Values.listeners }}
                - containerPort: {{ .target }}
                {{- end }}
  chart/templates/service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: lantern
    spec:
      selector:
        app: lantern
      ports:
        {{- range .Values.listeners }}
        {{- $_ := set . "target" (.target | default .port) }}
        - port: {{ .port }}
          targetPort: {{ .target }}
        {{- end }}
head:
  chart/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
      annotations:
        example.com/revision: "{{ .Release.Revision }}"
    spec:
      selector:
        matchLabels:
          app: lantern
      template:
        metadata:
          labels:
            app: lantern
        spec:
          containers:
            - name: main
              image: example.com/lantern:1.0.0
              ports:
                {{- range .Values.listeners }}
                - containerPort: {{ .target }}
                {{- end }}
