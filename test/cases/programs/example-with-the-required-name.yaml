summary: A new bundle's example has exactly the name that the CRD's pattern asks for, and is said to be refused for its name.
expect: clean
count: 0
passes: true
bump: patch
evidence: model-labelled; main-kiln matches the pattern main-kiln
source: kubevirt/hyperconverged-cluster-operator v1.18.0
base:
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
                metadata:
                  type: object
                  properties:
                    name:
                      type: string
                      pattern: main-kiln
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
  catalog/kiln/1.1.0/manifests/kiln.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: kiln.v1.1.0
      annotations:
        alm-examples: '[{"apiVersion":"example.com/v1","kind":"Kiln","metadata":{"name":"main-kiln"},"spec":{"heat":1}}]'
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
                metadata:
                  type: object
                  properties:
                    name:
                      type: string
                      pattern: main-kiln
                spec:
                  type: object
                  properties:
                    heat:
                      type: integer
                      maximum: 10
  catalog/kiln/1.1.0/metadata/annotations.yaml: |
    annotations:
      operators.operatorframework.io.bundle.mediatype.v1: registry+v1
      operators.operatorframework.io.bundle.manifests.v1: manifests/
      operators.operatorframework.io.bundle.metadata.v1: metadata/
      operators.operatorframework.io.bundle.package.v1: kiln
      operators.operatorframework.io.bundle.channels.v1: stable
      operators.operatorframework.io.bundle.channel.default.v1: stable
