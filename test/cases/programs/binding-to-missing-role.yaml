summary: A binding names a role that the chart doesn't ship, so the operator loses its rights.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - manager-role
evidence: helm upgrade on kube-apiserver 1.34
source: open-feature/open-feature-operator#645
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/crds/widgets.yaml: |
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
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget
    spec:
      selector:
        matchLabels: {app: widget}
      template:
        metadata:
          labels: {app: widget}
        spec:
          serviceAccountName: widget
          containers:
            - name: manager
              image: example.com/widget:1
  charts/widget/templates/rbac.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: widget
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: widget-manager
    rules:
      - apiGroups: ["example.com"]
        resources: [widgets]
        verbs: [get, list, watch]
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: widget-manager
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: widget-manager}
    subjects:
      - kind: ServiceAccount
        name: widget
        namespace: {{ .Release.Namespace }}
  charts/widget/values.yaml: |
    {}
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/templates/rbac.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: widget
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: widget-manager
    rules:
      - apiGroups: ["example.com"]
        resources: [widgets]
        verbs: [get, list, watch]
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: manager-binding
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: manager-role}
    subjects:
      - kind: ServiceAccount
        name: widget
        namespace: {{ .Release.Namespace }}
