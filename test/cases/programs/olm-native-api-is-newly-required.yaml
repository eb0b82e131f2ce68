summary: A CSV newly lists an API under nativeAPIs, so it stays Pending on clusters that lack it.
expect: warning
count: 1
passes: true
bump: patch
mentions:
  - route.openshift.io
evidence: "model-labelled: operator-lifecycle-manager pkg/controller/operators/olm/requirements.go, line 233"
base:
  bundle/manifests/lantern.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: lantern.v1.0.0
    spec:
      displayName: Lantern
      version: 1.0.0
      installModes:
        - type: AllNamespaces
          supported: true
      customresourcedefinitions:
        owned:
          - name: lanterns.example.com
            version: v1
            kind: Lantern
      install:
        strategy: deployment
        spec:
          clusterPermissions:
            - serviceAccountName: lantern
              rules:
                - apiGroups:
                    - example.com
                  resources:
                    - lanterns
                  verbs:
                    - "*"
          deployments:
            - name: lantern
              spec:
                selector:
                  matchLabels:
                    app: lantern
                template:
                  metadata:
                    labels:
                      app: lantern
                  spec:
                    containers:
                      - name: manager
                        image: example.com/lantern:1.0.0
                    serviceAccountName: lantern
  bundle/manifests/lanterns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: lanterns.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Lantern
        plural: lanterns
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
  bundle/metadata/annotations.yaml: |
    annotations:
      operators.operatorframework.io.bundle.mediatype.v1: registry+v1
      operators.operatorframework.io.bundle.manifests.v1: manifests/
      operators.operatorframework.io.bundle.metadata.v1: metadata/
      operators.operatorframework.io.bundle.package.v1: lantern
      operators.operatorframework.io.bundle.channels.v1: stable
      operators.operatorframework.io.bundle.channel.default.v1: stable
head:
  bundle/manifests/lantern.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: lantern.v1.1.0
    spec:
      displayName: Lantern
      version: 1.1.0
      replaces: lantern.v1.0.0
      installModes:
        - type: AllNamespaces
          supported: true
      customresourcedefinitions:
        owned:
          - name: lanterns.example.com
            version: v1
            kind: Lantern
      install:
        strategy: deployment
        spec:
          clusterPermissions:
            - serviceAccountName: lantern
              rules:
                - apiGroups:
                    - example.com
                  resources:
                    - lanterns
                  verbs:
                    - "*"
          deployments:
            - name: lantern
              spec:
                selector:
                  matchLabels:
                    app: lantern
                template:
                  metadata:
                    labels:
                      app: lantern
                  spec:
                    containers:
                      - name: manager
                        image: example.com/lantern:1.0.0
                    serviceAccountName: lantern
      nativeAPIs:
        - group: route.openshift.io
          version: v1
          kind: Route
