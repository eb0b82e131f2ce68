summary: Two node agents, with their own names and accounts, happen to need the same permissions, one of them on another project's API. One of them gains a rule.
expect: clean
count: 0
passes: true
bump: patch
evidence: "model-labelled: neither role is a copy of the other, and the advised fix would hand out a permission that isn't needed."
source: NVIDIA/gpu-operator 2a07dc4d7d33
base:
  assets/burner/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: burner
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
  assets/burner/agent.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: burner
      namespace: kiln
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: burner
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: burner}
    subjects:
      - {kind: ServiceAccount, name: burner, namespace: kiln}
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: burner
      namespace: kiln
    spec:
      selector:
        matchLabels: {app: burner}
      template:
        metadata:
          labels: {app: burner}
        spec:
          serviceAccountName: burner
          containers:
            - {name: agent, image: "set at run time"}
  assets/damper/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: damper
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
  assets/damper/agent.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: damper
      namespace: kiln
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: damper
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: damper}
    subjects:
      - {kind: ServiceAccount, name: damper, namespace: kiln}
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: damper
      namespace: kiln
    spec:
      selector:
        matchLabels: {app: damper}
      template:
        metadata:
          labels: {app: damper}
        spec:
          serviceAccountName: damper
          containers:
            - {name: agent, image: "set at run time"}
head:
  assets/burner/role.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: burner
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
