summary: A release lowers a limit in the generated CRD and ships that same CRD in a new version folder; the one change is two findings, and two bullets in the notes.
expect: breaking
mentions:
  - spec.heat
count: 1
passes: false
bump: major
evidence: model-labelled; the same change in several copies is one finding (docs/ecosystems.md)
source: "kubevirt/hyperconverged-cluster-operator v1.18.0: 33 of 71 bullets come from the bundle edge"
baseTag: v1.0.0
base:
  config/crd/bases/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Kiln
        plural: kilns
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
                    heat:
                      type: integer
                      maximum: 10
  catalog/kiln/1.0.0/manifests/kiln.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: kiln.v1.0.0
    spec:
      displayName: Kiln
      version: 1.0.0
      installModes:
        - type: AllNamespaces
          supported: true
      install:
        strategy: deployment
        spec:
          deployments: []
      customresourcedefinitions:
        owned:
          - name: kilns.example.com
            kind: Kiln
            version: v1
  catalog/kiln/1.0.0/manifests/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Kiln
        plural: kilns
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
                    heat:
                      type: integer
                      maximum: 10
  catalog/kiln/1.0.0/metadata/annotations.yaml: |
    annotations:
      operators.operatorframework.io.bundle.mediatype.v1: registry+v1
      operators.operatorframework.io.bundle.manifests.v1: manifests/
      operators.operatorframework.io.bundle.metadata.v1: metadata/
      operators.operatorframework.io.bundle.package.v1: kiln
      operators.operatorframework.io.bundle.channels.v1: stable
      operators.operatorframework.io.bundle.channel.default.v1: stable
head:
  config/crd/bases/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Kiln
        plural: kilns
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
                    heat:
                      type: integer
                      maximum: 5
  catalog/kiln/1.1.0/manifests/kiln.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: kiln.v1.1.0
    spec:
      displayName: Kiln
      version: 1.1.0
      replaces: kiln.v1.0.0
      installModes:
        - type: AllNamespaces
          supported: true
      install:
        strategy: deployment
        spec:
          deployments: []
      customresourcedefinitions:
        owned:
          - name: kilns.example.com
            kind: Kiln
            version: v1
  catalog/kiln/1.1.0/manifests/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Kiln
        plural: kilns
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
                    heat:
                      type: integer
                      maximum: 5
  catalog/kiln/1.1.0/metadata/annotations.yaml: |
    annotations:
      operators.operatorframework.io.bundle.mediatype.v1: registry+v1
      operators.operatorframework.io.bundle.manifests.v1: manifests/
      operators.operatorframework.io.bundle.metadata.v1: metadata/
      operators.operatorframework.io.bundle.package.v1: kiln
      operators.operatorframework.io.bundle.channels.v1: stable
      operators.operatorframework.io.bundle.channel.default.v1: stable
