summary: A hook's delete policy is respelt in capitals, which Helm lowers.
expect: clean
count: 0
passes: true
bump: patch
evidence: "helm 4.2.0 upgrade on kube-apiserver 1.34: accepted. helm/helm pkg/release/v1/util/manifest_sorter.go lowers each word"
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
  chart/templates/h.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: h
      annotations:
        helm.sh/hook: pre-install,pre-upgrade
        helm.sh/hook-delete-policy: before-hook-creation
    type: Opaque
head:
  chart/templates/h.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: h
      annotations:
        helm.sh/hook: pre-install,pre-upgrade
        helm.sh/hook-delete-policy: Before-Hook-Creation
    type: example.com/token
