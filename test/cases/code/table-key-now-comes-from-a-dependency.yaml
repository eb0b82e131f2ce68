summary: A gate's name now comes from a constant of a dependency, which can't be read; the table is as long as before.
expect: clean
count: 0
passes: true
bump: none
evidence: model-labelled; nothing changes for users
base:
  go.mod: |
    module example.com/kiln-operator

    go 1.24
  config/crd/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.pottery.example.com
    spec:
      group: pottery.example.com
      names:
        kind: Kiln
        plural: kilns
      scope: Namespaced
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
                  fuel:
                    type: string
                  shelves:
                    type: integer
  cmd/main.go: |
    package main

    import (
    	"flag"
    	"log"

    	"example.com/kiln-operator/internal/gates"
    )

    func main() {
    	gate := flag.String("gate", "SharedShelves", "A feature to turn on.")
    	fuel := flag.String("fuel", "gas", "What the kilns burn.")
    	flag.Parse()
    	if !gates.Allowed(*gate, *fuel) {
    		log.Fatal("unknown gate or fuel")
    	}
    }
  internal/gates/gates.go: |
    package gates

    import "slices"

    const (
    	FastCooling = "FastCooling"
    	SharedShelves = "SharedShelves"
    )

    var featureGates = map[string]bool{
    	FastCooling: false,
    	SharedShelves: true,
    }

    var supportedFuels = []string{
    	"coal",
    	"gas",
    	"wood",
    }

    var retriedErrors = []string{
    	"Busy",
    	"TooHot",
    }

    // Allowed says whether the operator starts with this gate and this fuel.
    func Allowed(gate, fuel string) bool {
    	_, known := featureGates[gate]
    	return known && slices.Contains(supportedFuels, fuel)
    }

    // Retried says whether a call is made again after this error.
    func Retried(code string) bool {
    	return slices.Contains(retriedErrors, code)
    }
head:
  internal/gates/gates.go: |
    package gates

    import (
    	"slices"

    	"example.org/kit"
    )

    const (
    	SharedShelves = "SharedShelves"
    )

    var featureGates = map[string]bool{
    	kit.GateFastCooling: false,
    	SharedShelves: true,
    }

    var supportedFuels = []string{
    	"coal",
    	"gas",
    	"wood",
    }

    var retriedErrors = []string{
    	"Busy",
    	"TooHot",
    }

    // Allowed says whether the operator starts with this gate and this fuel.
    func Allowed(gate, fuel string) bool {
    	_, known := featureGates[gate]
    	return known && slices.Contains(supportedFuels, fuel)
    }

    // Retried says whether a call is made again after this error.
    func Retried(code string) bool {
    	return slices.Contains(retriedErrors, code)
    }
  go.mod: |
    module example.com/kiln-operator

    go 1.24

    require example.org/kit v1.2.0
