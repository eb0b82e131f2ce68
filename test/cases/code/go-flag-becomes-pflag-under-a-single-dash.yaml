summary: A program moves from flag to pflag, while the shipped Deployment passes a long flag with one dash.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - leader-elect
evidence: spf13/pflag flag.go reads one dash as a run of shorthands; kubectl, which uses it, stops at -client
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
    	"flag"
    )

    func main() {
    	flag.Bool("leader-elect", false, "Hold a lease.")
    	flag.Parse()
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
                - -leader-elect
head:
  cmd/main.go: |
    package main

    import (
    	flag "github.com/spf13/pflag"
    )

    func main() {
    	flag.Bool("leader-elect", false, "Hold a lease.")
    	flag.Parse()
    }
