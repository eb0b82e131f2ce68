summary: The default size in a StatefulSet's claim template goes from 1Gi to 5Gi.
expect: blocker
mentions:
  - volumeClaimTemplates
count: 1
passes: false
bump: major
evidence: "helm upgrade on kube-apiserver 1.34: refused by Helm 3 and 4, claim templates are immutable"
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
    appVersion: "1.0.0"
  charts/widget/crds/widgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
      versions:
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
                    size:
                      type: integer
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget-operator
    spec:
      selector:
        matchLabels:
          app: widget-operator
      template:
        metadata:
          labels:
            app: widget-operator
        spec:
          containers:
            - name: manager
              image: "{{ .Values.image.repository }}:{{ .Chart.AppVersion }}"
  charts/widget/templates/store.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: widget-store
    spec:
      clusterIP: None
      selector:
        app: widget-store
      ports:
        - name: store
          port: 7000
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: widget-store
    spec:
      serviceName: widget-store
      selector:
        matchLabels:
          app: widget-store
      template:
        metadata:
          labels:
            app: widget-store
        spec:
          containers:
            - name: store
              image: example.com/store:15.4
              volumeMounts:
                - name: data
                  mountPath: /var/lib/store
      volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            accessModes:
              - ReadWriteOnce
            resources:
              requests:
                storage: {{ .Values.store.size }}
  charts/widget/values.yaml: |
    image:
      repository: example.com/widget-operator
    store:
      size: 1Gi
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
    appVersion: "1.1.0"
  charts/widget/values.yaml: |
    image:
      repository: example.com/widget-operator
    store:
      size: 5Gi
