summary: A merge leaves one dependency in Chart.yaml twice.
expect: blocker
count: 1
passes: false
bump: patch
evidence: "helm 4.2.0 template: refused. helm/helm pkg/chart/v2/metadata.go (Validate) and dependency.go"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
    dependencies:
      - name: wick
        version: 0.1.0
  chart/templates/config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: lantern
    data:
      mode: calm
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
head:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
    dependencies:
      - name: wick
        version: 0.1.0
      - name: wick
        version: 0.1.0
        condition: wick.enabled
