summary: A claim marked to be kept becomes an upgrade hook; the hook's deletion ignores the mark.
expect: breaking
mentions:
  - lantern-data
count: 1
passes: false
bump: major
evidence: "helm 4.2.0 upgrade on kube-apiserver 1.34: the claim is deleted. helm/helm pkg/action/hooks.go (deleteHookByPolicy) doesn't read resource-policy"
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
  chart/templates/claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: lantern-data
      annotations:
        helm.sh/resource-policy: keep
    spec:
      accessModes:
        - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
head:
  chart/templates/claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: lantern-data
      annotations:
        helm.sh/resource-policy: keep
        helm.sh/hook: pre-install,pre-upgrade
    spec:
      accessModes:
        - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
