summary: Names lose their prefix in the files and get it back from namePrefix.
expect: clean
count: 0
passes: true
bump: none
evidence: "kubectl apply on kube-apiserver 1.34: accepted"
base:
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
  config/default/account.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: operator
  config/default/binding.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: manager-binding
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: manager
    subjects:
      - kind: ServiceAccount
        name: operator
        namespace: widget-system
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
    namePrefix: widget-
  config/default/operator.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: operator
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
          serviceAccountName: operator
  config/default/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: manager
    rules:
      - apiGroups:
          - example.com
        resources:
          - widgets
        verbs:
          - get
          - list
          - watch
