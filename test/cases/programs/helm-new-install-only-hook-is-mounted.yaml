summary: A new Secret is an install-only hook, and the Deployment now mounts it, so an upgrade never gets it.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - lantern-key
evidence: "helm 4.2.0 upgrade on kube-apiserver 1.34: accepted, and the Secret isn't made. helm/helm pkg/action/upgrade.go runs only the upgrade hooks"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/d.yaml: |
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
head:
  chart/templates/d.yaml: |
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
          volumes:
            - name: s
              secret:
                secretName: lantern-key
  chart/templates/h.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: lantern-key
      annotations:
        helm.sh/hook: pre-install
    type: Opaque
