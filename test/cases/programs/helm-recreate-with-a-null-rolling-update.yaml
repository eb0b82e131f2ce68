summary: A Deployment switches to Recreate and sets rollingUpdate to null, which server-side apply doesn't take as a removal.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - Recreate
evidence: "helm 4.2.0 upgrade on kube-apiserver 1.34: refused, rollingUpdate may not be given beside Recreate. kubernetes/kubernetes pkg/apis/apps/v1/defaults.go filled it in"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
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
head:
  chart/templates/deploy.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
    spec:
      strategy:
        type: Recreate
        rollingUpdate: null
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
