summary: A hook's events gain one that Helm doesn't know, so the whole object is skipped.
expect: breaking
count: 1
passes: false
bump: major
evidence: "helm 4.2.0 template: 'skipping unknown hooks', and the ServiceAccount isn't rendered. helm/helm pkg/release/v1/util/manifest_sorter.go"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: lantern
    data:
      mode: calm
  chart/templates/account.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: lantern
      annotations:
        helm.sh/hook: pre-install,pre-upgrade
  chart/templates/deploy.yaml: |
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
            - name: manager
              image: example.com/lantern:1.0.0
          serviceAccountName: lantern
head:
  chart/templates/account.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: lantern
      annotations:
        helm.sh/hook: pre-install,pre-upgrade,pre-uninstall
