summary: A gate graduates and is locked on, while the shipped Deployment still turns it off.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - SoftGlow
evidence: kubernetes/component-base featuregate/feature_gate.go, line 425; kube-apiserver 1.34, which uses it, exits on such a flag
base:
  go.mod: |
    module example.com/lantern

    go 1.24
  Dockerfile: |
    FROM golang:1.24
    RUN go build -o /manager ./cmd
    ENTRYPOINT ["/manager"]
  cmd/main.go: |
    package main

    import (
    	"github.com/spf13/pflag"
    	"k8s.io/component-base/featuregate"
    )

    const SoftGlow featuregate.Feature = "SoftGlow"

    func main() {
    	gates := featuregate.NewFeatureGate()
    	_ = gates.Add(map[featuregate.Feature]featuregate.FeatureSpec{
    		SoftGlow: {Default: true, PreRelease: featuregate.Beta},
    	})
    	gates.AddFlag(pflag.CommandLine)
    	pflag.Parse()
    }
  deploy/crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: lanterns.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Lantern
        plural: lanterns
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
  deploy/manager.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
    spec:
      selector:
        matchLabels:
          app: lantern
      template:
        metadata:
          labels:
            app: lantern
        spec:
          containers:
            - name: manager
              image: example.com/lantern:1.0.0
              command:
                - /manager
              args:
                - --feature-gates=SoftGlow=false
head:
  cmd/main.go: |
    package main

    import (
    	"github.com/spf13/pflag"
    	"k8s.io/component-base/featuregate"
    )

    const SoftGlow featuregate.Feature = "SoftGlow"

    func main() {
    	gates := featuregate.NewFeatureGate()
    	_ = gates.Add(map[featuregate.Feature]featuregate.FeatureSpec{
    		SoftGlow: {Default: true, PreRelease: featuregate.GA, LockToDefault: true},
    	})
    	gates.AddFlag(pflag.CommandLine)
    	pflag.Parse()
    }
