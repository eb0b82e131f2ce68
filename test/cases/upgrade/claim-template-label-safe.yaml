summary: The claim template spells out the server's default, and the pods gain the label.
expect: clean
count: 0
passes: true
bump: patch
evidence: helm upgrade on kube-apiserver 1.34
source: weaviate/weaviate-helm#218
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/crds/widgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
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
                    size: {type: integer}
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget
    spec:
      selector:
        matchLabels: {app: widget}
      template:
        metadata:
          labels: {app: widget}
        spec:
          containers:
            - name: manager
              image: example.com/widget:1
  charts/widget/templates/store.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: widget-store
    spec:
      serviceName: widget-store
      selector:
        matchLabels: {app: widget-store}
      template:
        metadata:
          labels:
            app: widget-store
        spec:
          containers:
            - {name: store, image: "example.com/store:1"}
      volumeClaimTemplates:
        - metadata:
            name: data
            labels:
              app: widget-store
          spec:
            accessModes: [ReadWriteOnce]
            resources:
              requests: {storage: 1Gi}
  charts/widget/values.yaml: |
    {}
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/templates/store.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: widget-store
    spec:
      serviceName: widget-store
      selector:
        matchLabels: {app: widget-store}
      template:
        metadata:
          labels:
            app: widget-store
            tier: storage
        spec:
          containers:
            - {name: store, image: "example.com/store:1"}
      volumeClaimTemplates:
        - metadata:
            name: data
            labels:
              app: widget-store
          spec:
            accessModes: [ReadWriteOnce]
            volumeMode: Filesystem
            resources:
              requests: {storage: 1Gi}
