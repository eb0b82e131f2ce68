summary: A bundle's webhook is renamed to a name with capitals.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - validateLantern
evidence: "model-labelled: operator-controller internal/operator-controller/rukpak/render/registryv1/validators/validator.go (CheckWebhookNameIsDNS1123SubDomain)"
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
      webhookdefinitions:
        - type: ValidatingAdmissionWebhook
          generateName: lantern.example.com
          deploymentName: lantern
          containerPort: 443
          admissionReviewVersions:
            - v1
          sideEffects: None
          webhookPath: /validatingadmissionwebhook
          rules:
            - apiGroups:
                - example.com
              resources:
                - lanterns
              apiVersions:
                - v1
              operations:
                - CREATE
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
      webhookdefinitions:
        - type: ValidatingAdmissionWebhook
          generateName: validateLantern
          deploymentName: lantern
          containerPort: 443
          admissionReviewVersions:
            - v1
          sideEffects: None
          webhookPath: /validatingadmissionwebhook
          rules:
            - apiGroups:
                - example.com
              resources:
                - lanterns
              apiVersions:
                - v1
              operations:
                - CREATE
