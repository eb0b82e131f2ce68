summary: The bundle isn't committed, and the CSV's base under config/manifests drops an install mode.
expect: breaking
mentions:
  - OwnNamespace
count: 1
passes: false
bump: major
evidence: model-labelled by docs/verdicts.md
source: openshift/cincinnati-operator#134
base:
  config/crd/bases/widgets.yaml: |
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
  config/crd/kustomization.yaml: |
    resources: [bases/widgets.yaml]
  config/manifests/bases/widget.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: widget.v0.0.0
    spec:
      displayName: Widget
      version: 0.0.0
      installModes:
        - {type: OwnNamespace, supported: true}
        - {type: SingleNamespace, supported: false}
        - {type: MultiNamespace, supported: false}
        - {type: AllNamespaces, supported: true}
      customresourcedefinitions:
        owned:
          - {name: widgets.example.com, version: v1, kind: Widget}
      install:
        strategy: ""
        spec:
          deployments: null
  config/manifests/kustomization.yaml: |
    resources: [bases/widget.clusterserviceversion.yaml, ../crd]
head:
  config/manifests/bases/widget.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: widget.v0.0.0
    spec:
      displayName: Widget
      version: 0.0.0
      installModes:
        - {type: OwnNamespace, supported: false}
        - {type: SingleNamespace, supported: false}
        - {type: MultiNamespace, supported: false}
        - {type: AllNamespaces, supported: true}
      customresourcedefinitions:
        owned:
          - {name: widgets.example.com, version: v1, kind: Widget}
      install:
        strategy: ""
        spec:
          deployments: null
