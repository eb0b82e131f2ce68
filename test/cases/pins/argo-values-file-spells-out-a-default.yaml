summary: Only an Application's values file is edited. It names the storage class that the chart already gave.
expect: clean
count: 0
passes: true
bump: none
evidence: 'helm 4.2.0: helm template with each side''s file gives the same objects'
base:
  charts/stamper/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.4.0
  charts/stamper/values.yaml: |
    workers: 1
    logLevel: info
    storageClass: standard
  charts/stamper/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      workers: {{ .Values.workers | quote }}
      level: {{ .Values.logLevel | quote }}
  charts/stamper/templates/set.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: {{ .Release.Name }}
    spec:
      serviceName: peers
      selector:
        matchLabels: {app: stamper}
      template:
        metadata:
          labels: {app: stamper}
        spec:
          containers:
            - name: main
              image: example.com/stamper:1
      volumeClaimTemplates:
        - metadata: {name: data}
          spec:
            storageClassName: {{ .Values.storageClass }}
            accessModes: [ReadWriteOnce]
            resources:
              requests: {storage: 1Gi}
  argo/stamper.yaml: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata:
      name: stamper
      namespace: argocd
    spec:
      project: default
      destination:
        name: in-cluster
        namespace: tools
      source:
        repoURL: https://git.example.com/team/site.git
        targetRevision: HEAD
        path: charts/stamper
        helm:
          valueFiles:
            - ../../envs/live.yaml
  envs/live.yaml: |
    workers: 3
head:
  envs/live.yaml: |
    workers: 3
    storageClass: standard
