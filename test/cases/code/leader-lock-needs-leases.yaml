summary: controller-runtime 0.7 also locks a Lease, and no shipped role allows leases, so the new pod never leads.
expect: warning
count: 1
passes: true
bump: none
mentions:
  - leases
evidence: model-labelled from the report
source: open-telemetry/opentelemetry-operator#149
base:
  go.mod: |
    module example.com/widget

    go 1.22

    require sigs.k8s.io/controller-runtime v0.6.4
  main.go: |
    package main

    import ctrl "sigs.k8s.io/controller-runtime"

    func main() {
    	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
    		LeaderElection: true,
    		LeaderElectionID: "widget-lock",
    	})
    	if err != nil {
    		panic(err)
    	}
    	panic(mgr.Start(ctrl.SetupSignalHandler()))
    }
  deploy/crd.yaml: |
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
  deploy/rbac.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: widget
      namespace: widget-system
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: widget-election
      namespace: widget-system
    rules:
      - apiGroups:
          - ""
        resources:
          - configmaps
        verbs:
          - get
          - create
          - update
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: widget-election
      namespace: widget-system
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: widget-election
    subjects:
      - kind: ServiceAccount
        name: widget
        namespace: widget-system
  deploy/operator.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget
      namespace: widget-system
    spec:
      selector:
        matchLabels:
          app: widget
      template:
        metadata:
          labels:
            app: widget
        spec:
          serviceAccountName: widget
          containers:
            - name: manager
              image: example.com/widget:1
              command:
                - /widget
head:
  go.mod: |
    module example.com/widget

    go 1.22

    require sigs.k8s.io/controller-runtime v0.7.0
