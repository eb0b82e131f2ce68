summary: The raised chart's crds/, which Argo CD upgrades, stop serving a version. The same change moves the repository's object off it.
expect: clean
count: 0
passes: true
bump: patch
charts: test/charts
evidence: 'helm 4.2.0: helm template --include-crds differs only in the CRD; kube-apiserver 1.34 takes the head''s object under the new one; argoproj/argo-cd docs/user-guide/helm.md'
base:
  test/charts/stamper-1.4.0/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 1.4.0
  test/charts/stamper-1.4.0/values.yaml: |
    workers: 1
    logLevel: info
  test/charts/stamper-1.4.0/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      workers: {{ .Values.workers | quote }}
      level: {{ .Values.logLevel | quote }}
  test/charts/stamper-1.4.0/crds/stamps.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: stamps.example.com
    spec:
      group: example.com
      names:
        kind: Stamp
        plural: stamps
      scope: Namespaced
      versions:
        - name: v1beta1
          served: true
          storage: false
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    mode:
                      type: string
                      enum:
                        - fast
                        - slow
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    mode:
                      type: string
                      enum:
                        - fast
                        - slow
  test/charts/stamper-2.0.0/Chart.yaml: |
    apiVersion: v2
    name: stamper
    version: 2.0.0
  test/charts/stamper-2.0.0/values.yaml: |
    workers: 1
    logLevel: info
  test/charts/stamper-2.0.0/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      workers: {{ .Values.workers | quote }}
      level: {{ .Values.logLevel | quote }}
  test/charts/stamper-2.0.0/crds/stamps.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: stamps.example.com
    spec:
      group: example.com
      names:
        kind: Stamp
        plural: stamps
      scope: Namespaced
      versions:
        - name: v1beta1
          served: false
          storage: false
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    mode:
                      type: string
                      enum:
                        - fast
                        - slow
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    mode:
                      type: string
                      enum:
                        - fast
                        - slow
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
        repoURL: https://charts.example.com
        chart: stamper
        targetRevision: 1.4.0
  apps/stamps/daily.yaml: |
    apiVersion: example.com/v1beta1
    kind: Stamp
    metadata:
      name: daily
      namespace: tools
    spec:
      mode: fast
head:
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
        repoURL: https://charts.example.com
        chart: stamper
        targetRevision: 2.0.0
  apps/stamps/daily.yaml: |
    apiVersion: example.com/v1
    kind: Stamp
    metadata:
      name: daily
      namespace: tools
    spec:
      mode: fast
