summary: The bundle of a project with releases stays at 0.0.1, and gains an edge that the build fills in.
expect: clean
count: 0
passes: true
bump: patch
evidence: model-labelled by docs/verdicts.md
baseTag: v1.1.0
base:
  bundle/manifests/widget.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: widget.v0.0.1
      annotations:
        capabilities: Basic Install
    spec:
      displayName: Widget
      description: Runs widgets.
      version: 0.0.1
      minKubeVersion: 1.19.0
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
          kind: Widget
          version: v1
      install:
        strategy: deployment
        spec:
          clusterPermissions:
          - serviceAccountName: widget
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
          - name: widget
            spec:
              selector:
                matchLabels:
                  app: widget
              template:
                metadata:
                  labels:
                    app: widget
                spec:
                  serviceAccountName: widget
                  containers:
                  - name: manager
                    image: example.com/widget:v0.0.1
  bundle/manifests/widgets.example.com.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      names:
        kind: Widget
        listKind: WidgetList
        plural: widgets
        singular: widget
      scope: Namespaced
      versions:
      - name: v1
        served: true
        storage: true
        subresources:
          status: {}
        schema:
          openAPIV3Schema:
            type: object
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                type: object
              spec:
                type: object
                properties:
                  image:
                    type: string
                  replicas:
                    type: integer
                    maximum: 10
              status:
                type: object
                properties:
                  phase:
                    type: string
                  ready:
                    type: integer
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
      name: widget.v0.0.1
      annotations:
        capabilities: Basic Install
    spec:
      displayName: Widget
      description: Runs widgets.
      version: 0.0.1
      replaces: widget.v0.0.1
      minKubeVersion: 1.19.0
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
          kind: Widget
          version: v1
      install:
        strategy: deployment
        spec:
          clusterPermissions:
          - serviceAccountName: widget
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
          - name: widget
            spec:
              selector:
                matchLabels:
                  app: widget
              template:
                metadata:
                  labels:
                    app: widget
                spec:
                  serviceAccountName: widget
                  containers:
                  - name: manager
                    image: example.com/widget:v0.0.1
