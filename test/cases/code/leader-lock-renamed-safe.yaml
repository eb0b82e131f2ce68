summary: The leader lock's name moves into a constant and stays the same.
expect: clean
count: 0
passes: true
bump: none
evidence: model-labelled from the report
source: scylladb/scylla-operator#683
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
    		LeaderElectionID: "widget-lock",
    	})
    	if err != nil {
    		panic(err)
    	}
    	panic(mgr.Start(ctrl.SetupSignalHandler()))
    }
head:
  cmd/main.go: |
    package main

    import ctrl "sigs.k8s.io/controller-runtime"

    const lockName = "widget" + "-lock"

    func main() {
    	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
    		LeaderElection: true,
    		LeaderElectionID: lockName,
    	})
    	if err != nil {
    		panic(err)
    	}
    	panic(mgr.Start(ctrl.SetupSignalHandler()))
    }
