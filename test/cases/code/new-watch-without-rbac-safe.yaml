summary: A new controller and its CRD ship, and the role allows the whole group already.
expect: clean
count: 0
passes: true
bump: minor
evidence: model-labelled from the report
source: PrefectHQ/prefect-operator#315
base:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  charts/widget/values.yaml: |
    {}
  go.mod: |
    module example.com/widget

    go 1.22

    require sigs.k8s.io/controller-runtime v0.19.0
  cmd/main.go: |
    package main

    import (
    	"example.com/widget/internal/controller"
    	ctrl "sigs.k8s.io/controller-runtime"
    )

    func main() {
    	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
    	_ = (&controller.WidgetReconciler{}).SetupWithManager(mgr)
    	panic(mgr.Start(ctrl.SetupSignalHandler()))
    }
  internal/controller/widget.go: |
    package controller

    import (
    	v1 "example.com/widget/api/v1"
    	ctrl "sigs.k8s.io/controller-runtime"
    )

    type WidgetReconciler struct{}

    // +kubebuilder:rbac:groups=example.com,resources=widgets,verbs=get;list;watch

    func (r *WidgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
    	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
    }
  charts/widget/templates/widgets.yaml: |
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
  charts/widget/templates/rbac.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: widget
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: widget
    rules:
      - apiGroups:
          - example.com
        resources:
          - "*"
        verbs:
          - get
          - list
          - watch
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: widget
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: widget
    subjects:
      - kind: ServiceAccount
        name: widget
        namespace: {{ .Release.Namespace }}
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
          serviceAccountName: widget
          containers:
            - name: manager
              image: example.com/widget:1
head:
  charts/widget/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  cmd/main.go: |
    package main

    import (
    	"example.com/widget/internal/controller"
    	ctrl "sigs.k8s.io/controller-runtime"
    )

    func main() {
    	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
    	_ = (&controller.WidgetReconciler{}).SetupWithManager(mgr)
    	_ = (&controller.GadgetReconciler{}).SetupWithManager(mgr)
    	panic(mgr.Start(ctrl.SetupSignalHandler()))
    }
  internal/controller/gadget.go: |
    package controller

    import (
    	v1 "example.com/widget/api/v1"
    	ctrl "sigs.k8s.io/controller-runtime"
    )

    type GadgetReconciler struct{}

    // +kubebuilder:rbac:groups=example.com,resources=gadgets,verbs=get;list;watch

    func (r *GadgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
    	return ctrl.NewControllerManagedBy(mgr).For(&v1.Gadget{}).Complete(r)
    }
  charts/widget/templates/gadgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: gadgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Gadget
        plural: gadgets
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
