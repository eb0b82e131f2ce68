summary: A bundle's CRD gains an optional map, which OLM v1's preflight refused as an unknown change.
expect: clean
count: 0
passes: true
bump: minor
evidence: model-labelled by docs/verdicts.md
source: openshift/operator-framework-operator-controller#534
baseTag: v1.0.0
base:
  bundle/manifests/widget.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: widget.v1.0.0
    spec:
      displayName: Widget
      description: Runs widgets.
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
            kind: Widget
            version: v1
      install:
        strategy: deployment
        spec:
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
                    containers:
                      - name: manager
                        image: example.com/widget:1
  bundle/manifests/widgets.yaml: |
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
                    access:
                      type: object
                      properties:
                        host:
                          type: string
  bundle/metadata/annotations.yaml: |
    annotations:
      operators.operatorframework.io.bundle.mediatype.v1: registry+v1
      operators.operatorframework.io.bundle.manifests.v1: manifests/
      operators.operatorframework.io.bundle.metadata.v1: metadata/
      operators.operatorframework.io.bundle.package.v1: widget
      operators.operatorframework.io.bundle.channels.v1: stable
head:
  bundle/manifests/widget.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: widget.v1.1.0
    spec:
      displayName: Widget
      description: Runs widgets.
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
            kind: Widget
            version: v1
      install:
        strategy: deployment
        spec:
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
                    containers:
                      - name: manager
                        image: example.com/widget:1
  bundle/manifests/widgets.yaml: |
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
                    access:
                      type: object
                      properties:
                        host:
                          type: string
                        routeLabels:
                          type: object
                          additionalProperties:
                            type: string
