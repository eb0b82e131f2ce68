summary: An aggregated ClusterRole starts to write empty rules, which the aggregation controller owns, so Helm 4's upgrade ends in a conflict.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - widget-all
  - rules
evidence: helm 4.2 on kube-apiserver 1.34.3, with the aggregation controller
source: rancher/turtles#2534
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/values.yaml: |
    {}
  charts/widget/templates/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: widget-core
      labels:
        example.com/aggregate: "true"
    rules:
      - apiGroups:
          - ""
        resources:
          - configmaps
        verbs:
          - get
          - list
          - watch
  charts/widget/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget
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
  charts/widget/templates/aggregate.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: widget-all
    aggregationRule:
      clusterRoleSelectors:
        - matchLabels:
            example.com/aggregate: "true"
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  charts/widget/templates/aggregate.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: widget-all
    aggregationRule:
      clusterRoleSelectors:
        - matchLabels:
            example.com/aggregate: "true"
    rules: []
