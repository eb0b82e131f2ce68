summary: A bundle's Deployment keeps its name and gets another selector.
expect: blocker
mentions:
  - selector
  - widget-operator
count: 1
passes: false
bump: major
evidence: model-labelled by docs/verdicts.md
base:
  bundle/manifests/example.com_widgets.yaml: |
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
  bundle/manifests/widget.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: widget.v1.0.0
    spec:
      displayName: Widget
      version: 1.0.0
      installModes:
        - type: OwnNamespace
          supported: true
        - type: SingleNamespace
          supported: true
        - type: MultiNamespace
          supported: false
        - type: AllNamespaces
          supported: true
      customresourcedefinitions:
        owned:
          - name: widgets.example.com
            version: v1
            kind: Widget
      install:
        strategy: deployment
        spec:
          clusterPermissions:
            - serviceAccountName: widget-operator
              rules:
                - apiGroups:
                    - example.com
                  resources:
                    - widgets
                  verbs:
                    - get
                    - list
                    - watch
          deployments:
            - name: widget-operator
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
                        image: example.com/widget-operator:1.0.0
                    serviceAccountName: widget-operator
  bundle/metadata/annotations.yaml: |
    annotations:
      operators.operatorframework.io.bundle.mediatype.v1: registry+v1
      operators.operatorframework.io.bundle.manifests.v1: manifests/
      operators.operatorframework.io.bundle.metadata.v1: metadata/
      operators.operatorframework.io.bundle.package.v1: widget
      operators.operatorframework.io.bundle.channels.v1: stable
      operators.operatorframework.io.bundle.channel.default.v1: stable
head:
  bundle/manifests/widget.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: widget.v1.1.0
    spec:
      displayName: Widget
      version: 1.1.0
      replaces: widget.v1.0.0
      installModes:
        - type: OwnNamespace
          supported: true
        - type: SingleNamespace
          supported: true
        - type: MultiNamespace
          supported: false
        - type: AllNamespaces
          supported: true
      customresourcedefinitions:
        owned:
          - name: widgets.example.com
            version: v1
            kind: Widget
      install:
        strategy: deployment
        spec:
          clusterPermissions:
            - serviceAccountName: widget-operator
              rules:
                - apiGroups:
                    - example.com
                  resources:
                    - widgets
                  verbs:
                    - get
                    - list
                    - watch
          deployments:
            - name: widget-operator
              spec:
                selector:
                  matchLabels:
                    app: widget-controller
                template:
                  metadata:
                    labels:
                      app: widget-controller
                  spec:
                    containers:
                      - name: manager
                        image: example.com/widget-operator:1.1.0
                    serviceAccountName: widget-operator
