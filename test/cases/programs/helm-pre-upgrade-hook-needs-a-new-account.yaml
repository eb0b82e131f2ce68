summary: A new pre-upgrade hook runs as a ServiceAccount that the same release adds as an ordinary object, after the hook.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - lantern-migrate
evidence: "helm 4.2.0 upgrade on kube-apiserver 1.34: pre-upgrade hooks failed, the account isn't found. helm/helm pkg/action/upgrade.go (releasingUpgrade) runs the hooks before it applies anything"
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
head:
  chart/templates/account.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: lantern-migrate
  chart/templates/migrate.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: migrate
      annotations:
        helm.sh/hook: pre-upgrade
    spec:
      containers:
        - name: manager
          image: example.com/lantern:1.0.0
      serviceAccountName: lantern-migrate
      restartPolicy: Never
