summary: "A StatefulSet's claim template gains selector: {}, which the server doesn't take for no selector."
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - volumeClaimTemplates
evidence: "helm 4.2 install, then upgrade, on kube-apiserver 1.34: StatefulSet.apps \"lantern\" is invalid: spec: Forbidden: updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', 'revisionHistoryLimit', 'persistentVolum"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/main.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: lantern
    spec:
      serviceName: lantern
      volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            accessModes:
              - ReadWriteOnce
            resources:
              requests:
                storage: 1Gi
      selector:
        matchLabels:
          app: lantern
      template:
        metadata:
          labels:
            app: lantern
        spec:
          containers:
            - name: main
              image: example.com/lantern:1.0.0
head:
  chart/templates/main.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: lantern
    spec:
      serviceName: lantern
      volumeClaimTemplates:
        - spec:
            accessModes:
              - ReadWriteOnce
            resources:
              requests:
                storage: 1Gi
            selector: {}
          metadata:
            name: data
      selector:
        matchLabels:
          app: lantern
      template:
        metadata:
          labels:
            app: lantern
        spec:
          containers:
            - name: main
              image: example.com/lantern:1.0.0
