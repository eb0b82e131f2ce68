summary: The operator's role gains a rule in the kustomization and not in the bundle.
expect: warning
mentions:
  - leases
count: 1
passes: true
bump: patch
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
  config/default/account.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: widget-operator
  config/default/binding.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: widget-manager-binding
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: widget-manager
    subjects:
      - kind: ServiceAccount
        name: widget-operator
        namespace: widget-system
  config/default/crd.yaml: |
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
  config/default/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    resources:
      - crd.yaml
      - operator.yaml
      - account.yaml
      - role.yaml
      - binding.yaml
    namespace: widget-system
  config/default/operator.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget-operator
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
  config/default/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: widget-manager
    rules:
      - apiGroups:
          - example.com
        resources:
          - widgets
        verbs:
          - get
          - list
          - watch
head:
  config/default/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: widget-manager
    rules:
      - apiGroups:
          - example.com
        resources:
          - widgets
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - coordination.k8s.io
        resources:
          - leases
        verbs:
          - get
          - list
          - watch
