summary: The new version has the field as optional.
expect: clean
count: 0
passes: true
bump: minor
evidence: model-labelled by docs/verdicts.md
source: operator-framework/operator-lifecycle-manager#3342
base:
  bundle/manifests/widget.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: widget.v1.0.0
    spec:
      displayName: Widget
      version: 1.0.0
      installModes:
        - {type: OwnNamespace, supported: true}
        - {type: SingleNamespace, supported: false}
        - {type: MultiNamespace, supported: false}
        - {type: AllNamespaces, supported: true}
      customresourcedefinitions:
        owned:
          - {name: widgets.example.com, version: v1, kind: Widget}
      install:
        strategy: deployment
        spec:
          clusterPermissions:
            - serviceAccountName: widget
              rules:
                - {apiGroups: [example.com], resources: [widgets], verbs: ["*"]}
          deployments:
            - name: widget
              spec:
                selector:
                  matchLabels: {app: widget}
                template:
                  metadata:
                    labels: {app: widget}
                  spec:
                    serviceAccountName: widget
                    containers:
                      - {name: manager, image: "example.com/widget:1.0.0"}
  bundle/manifests/widgets.yaml: |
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
        - {type: OwnNamespace, supported: true}
        - {type: SingleNamespace, supported: false}
        - {type: MultiNamespace, supported: false}
        - {type: AllNamespaces, supported: true}
      customresourcedefinitions:
        owned:
          - {name: widgets.example.com, version: v1, kind: Widget}
          - {name: widgets.example.com, version: v2, kind: Widget}
      install:
        strategy: deployment
        spec:
          clusterPermissions:
            - serviceAccountName: widget
              rules:
                - {apiGroups: [example.com], resources: [widgets], verbs: ["*"]}
          deployments:
            - name: widget
              spec:
                selector:
                  matchLabels: {app: widget}
                template:
                  metadata:
                    labels: {app: widget}
                  spec:
                    serviceAccountName: widget
                    containers:
                      - {name: manager, image: "example.com/widget:1.1.0"}
  bundle/manifests/widgets.yaml: |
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
                    container: {type: string}
        - name: v2
          served: true
          storage: false
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    size: {type: integer}
                    container: {type: string}
