summary: A subchart is now off by default, and the parent still reads a value that it imported from it.
expect: blocker
count: 1
passes: false
bump: patch
evidence: "helm 4.2.0 template: nil pointer. helm/helm pkg/chart/v2/util/dependencies.go drops disabled dependencies before it imports values"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
    dependencies:
      - name: wick
        version: 0.1.0
        condition: wick.enabled
        import-values:
          - child: shared
            parent: fromWick
  chart/values.yaml: |
    wick:
      enabled: true
  chart/templates/config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: lantern
    data:
      port: p{{ .Values.fromWick.port }}
  chart/charts/wick/Chart.yaml: |
    apiVersion: v2
    name: wick
    version: 0.1.0
  chart/charts/wick/templates/config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: "{{ .Chart.Name | lower }}-settings"
    data:
      mode: calm
  chart/charts/wick/values.yaml: |
    shared:
      port: 8080
head:
  chart/values.yaml: |
    wick:
      enabled: false
