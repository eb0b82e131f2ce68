summary: A dependency's condition gains a new first path; the old one follows after a comma and a space, which Helm doesn't trim.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - wick.enabled
evidence: "helm 4.2.0 template --set wick.enabled=false: the base leaves the subchart out and the head renders it. helm/helm pkg/chart/v2/util/dependencies.go (processDependencyConditions) trims only the whole string"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
    dependencies:
      - name: wick
        version: 0.1.0
        condition: wick.enabled
  chart/templates/config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: lantern
    data:
      mode: calm
  chart/values.yaml: |
    wick:
      enabled: true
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
        condition: global.wick.enabled, wick.enabled
