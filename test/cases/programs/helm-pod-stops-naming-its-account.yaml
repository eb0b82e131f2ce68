summary: A Deployment drops serviceAccountName and the chart drops the account. The server keeps the name, so new pods are refused.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - lantern
evidence: "helm 4.2.0 upgrade on kube-apiserver 1.34: the Deployment still names the account, which is deleted. kubernetes/kubernetes Convert_v1_PodSpec_To_core_PodSpec restores the name from the older field serviceAccount"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/account.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: lantern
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
  chart/templates/account.yaml: null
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
