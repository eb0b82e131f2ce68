summary: The chart's own object starts to use a field that is new in crds/, and a pre-upgrade Job that may write CRDs applies them before Helm sends the object.
expect: clean
count: 0
passes: true
bump: minor
evidence: "Helm 4 against kube-apiserver, with the Job's work done by hand: the upgrade succeeds. Without the hook it is refused. What the Job does can't be read, so it is a warning."
source: NVIDIA/gpu-operator 4bab1c81db43
base:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.0.0
  charts/kiln/crds/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.example.com
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Kiln, plural: kilns}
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
                    heat: {type: integer}
  charts/kiln/templates/kiln.yaml: |
    apiVersion: example.com/v1
    kind: Kiln
    metadata:
      name: main
    spec:
      heat: 900
  charts/kiln/templates/hook.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: kiln-refresh-crds
      annotations:
        helm.sh/hook: pre-upgrade
        helm.sh/hook-delete-policy: before-hook-creation
    spec:
      template:
        spec:
          restartPolicy: Never
          serviceAccountName: kiln-refresh-crds
          containers:
            - name: refresh
              image: example.com/kiln:latest
              command: [kubectl, apply, --server-side, --force-conflicts, -f, /crds/kilns.yaml]
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: kiln-refresh-crds
      annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-weight: "-1"}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kiln-refresh-crds
      annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-weight: "-1"}
    rules:
      - apiGroups: [apiextensions.k8s.io]
        resources: [customresourcedefinitions]
        verbs: [get, create, patch, update]
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: kiln-refresh-crds
      annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-weight: "-1"}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kiln-refresh-crds}
    subjects:
      - {kind: ServiceAccount, name: kiln-refresh-crds, namespace: "{{ .Release.Namespace }}"}
head:
  charts/kiln/crds/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.example.com
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Kiln, plural: kilns}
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
                    heat: {type: integer}
                    soak: {type: string}
  charts/kiln/templates/kiln.yaml: |
    apiVersion: example.com/v1
    kind: Kiln
    metadata:
      name: main
    spec:
      heat: 900
      soak: 10m
