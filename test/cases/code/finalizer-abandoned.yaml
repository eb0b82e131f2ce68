summary: The controller stops adding its finalizer and stops removing it, so existing objects can never be deleted.
expect: warning
count: 1
passes: true
bump: none
mentions:
  - widget.example.com/cleanup
evidence: model-labelled from the report
source: rancher/elemental-operator#391
base:
  go.mod: |
    module example.com/widget

    go 1.22

    require sigs.k8s.io/controller-runtime v0.19.0
  config/crd/widgets.yaml: |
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
  cmd/main.go: |
    package main

    import ctrl "sigs.k8s.io/controller-runtime"

    func main() {
    	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
    		LeaderElection: true,
    	})
    	if err != nil {
    		panic(err)
    	}
    	panic(mgr.Start(ctrl.SetupSignalHandler()))
    }
  cmd/reconcile.go: |
    package main

    import (
    	"sigs.k8s.io/controller-runtime/pkg/client"
    	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
    )

    const finalizer = "widget.example.com/cleanup"

    func reconcile(widget client.Object) {
    	if widget.GetDeletionTimestamp() != nil {
    		controllerutil.RemoveFinalizer(widget, finalizer)
    		return
    	}
    	controllerutil.AddFinalizer(widget, finalizer)
    }
head:
  cmd/reconcile.go: |
    package main

    import (
    	"sigs.k8s.io/controller-runtime/pkg/client"
    )

    const finalizer = "widget.example.com/cleanup"

    func reconcile(widget client.Object) {
    	if widget.GetDeletionTimestamp() != nil {
    		return
    	}
    }
