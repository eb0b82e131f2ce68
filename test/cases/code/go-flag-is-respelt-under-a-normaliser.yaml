summary: A flag's underscore becomes a dash in a program that treats the two alike.
expect: clean
count: 0
passes: true
bump: none
evidence: kubernetes/component-base cli/flag/flags.go (WordSepNormalizeFunc); kubectl, which uses such a function, takes --request_timeout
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
    	cliflag "k8s.io/component-base/cli/flag"
    )

    func main() {
    	pflag.CommandLine.SetNormalizeFunc(cliflag.WordSepNormalizeFunc)
    	pflag.String("log_level", "info", "How much to log.")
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
                - --log_level=debug
head:
  cmd/main.go: |
    package main

    import (
    	"github.com/spf13/pflag"
    	cliflag "k8s.io/component-base/cli/flag"
    )

    func main() {
    	pflag.CommandLine.SetNormalizeFunc(cliflag.WordSepNormalizeFunc)
    	pflag.String("log-level", "info", "How much to log.")
    	pflag.Parse()
    }
