summary: A copy of the operator's role gains a rule and the base doesn't. Three overlays build on the base.
expect: warning
count: 1
passes: true
bump: patch
evidence: "docs/verdicts.md: one cause is one finding."
source: metal3-io/baremetal-operator 4c8b3540c2d8
base:
  config/base/kustomization.yaml: |
    resources: [role.yaml, agent.yaml]
  config/base/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kiln-manager
    rules:
      - apiGroups: [""]
        resources: [nodes]
        verbs: [get, list, patch]
      - apiGroups: [""]
        resources: [pods]
        verbs: [get, list]
      - apiGroups: [""]
        resources: [pods/eviction]
        verbs: [create]
      - apiGroups: [apps]
        resources: [daemonsets, deployments]
        verbs: [get, list, watch]
      - apiGroups: [config.example.org]
        resources: [platforms]
        verbs: [get, list]
  config/base/agent.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: kiln-manager
      namespace: kiln
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: kiln-manager
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kiln-manager}
    subjects:
      - {kind: ServiceAccount, name: kiln-manager, namespace: kiln}
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: kiln-manager
      namespace: kiln
    spec:
      selector:
        matchLabels: {app: kiln-manager}
      template:
        metadata:
          labels: {app: kiln-manager}
        spec:
          serviceAccountName: kiln-manager
          containers:
            - {name: agent, image: "set at run time"}
  config/overlays/east/kustomization.yaml: |
    resources: [../../base]
    namespace: east
  config/overlays/west/kustomization.yaml: |
    resources: [../../base]
    namespace: west
  config/overlays/north/kustomization.yaml: |
    resources: [../../base]
    namespace: north
  deploy/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kiln-manager
    rules:
      - apiGroups: [""]
        resources: [nodes]
        verbs: [get, list, patch]
      - apiGroups: [""]
        resources: [pods]
        verbs: [get, list]
      - apiGroups: [""]
        resources: [pods/eviction]
        verbs: [create]
      - apiGroups: [apps]
        resources: [daemonsets, deployments]
        verbs: [get, list, watch]
      - apiGroups: [config.example.org]
        resources: [platforms]
        verbs: [get, list]
  deploy/agent.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: kiln-manager
      namespace: kiln
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: kiln-manager
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kiln-manager}
    subjects:
      - {kind: ServiceAccount, name: kiln-manager, namespace: kiln}
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: kiln-manager
      namespace: kiln
    spec:
      selector:
        matchLabels: {app: kiln-manager}
      template:
        metadata:
          labels: {app: kiln-manager}
        spec:
          serviceAccountName: kiln-manager
          containers:
            - {name: agent, image: "set at run time"}
head:
  deploy/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kiln-manager
    rules:
      - apiGroups: [""]
        resources: [nodes]
        verbs: [get, list, patch]
      - apiGroups: [""]
        resources: [pods]
        verbs: [get, list]
      - apiGroups: [""]
        resources: [pods/eviction]
        verbs: [create]
      - apiGroups: [apps]
        resources: [daemonsets, deployments]
        verbs: [get, list, watch]
      - apiGroups: [config.example.org]
        resources: [platforms]
        verbs: [get, list]
      - apiGroups: [""]
        resources: [secrets]
        verbs: [get]
