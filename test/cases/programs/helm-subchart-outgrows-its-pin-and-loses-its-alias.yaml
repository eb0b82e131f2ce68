summary: A vendored subchart's version is raised past the parent's pin, so Helm ignores the alias and renames its claim.
expect: breaking
mentions:
  - store-data
count: 1
passes: false
bump: major
evidence: "helm 4.2.0 upgrade on kube-apiserver 1.34: store-data is deleted and wick-data is made. helm/helm pkg/chart/v2/util/dependencies.go (getAliasDependency) only applies an entry whose version range holds the subchart"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
    dependencies:
      - name: wick
        version: 0.1.0
        alias: store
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
  chart/charts/wick/templates/claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: "{{ .Chart.Name }}-data"
    spec:
      accessModes:
        - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
head:
  chart/charts/wick/Chart.yaml: |
    apiVersion: v2
    name: wick
    version: 0.2.0
