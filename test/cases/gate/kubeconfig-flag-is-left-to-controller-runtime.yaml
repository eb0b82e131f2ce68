summary: A program stops declaring --kubeconfig itself, because controller-runtime, which it now imports, declares the same flag.
expect: clean
count: 0
passes: true
bump: none
evidence: "model-labelled, from controller-runtime's pkg/client/config, which registers the flag on the default flag set"
source: nats-io/nack e3bf14de4361
base:
  go.mod: |
    module example.com/kiln

    go 1.22
  cmd/kiln/main.go: |
    package main

    import (
    	"flag"
    )

    func main() {
    	_ = flag.String("kubeconfig", "", "where the cluster is")
    	_ = flag.Int("heat", 900, "degrees")
    	flag.Parse()
    }
head:
  cmd/kiln/main.go: |
    package main

    import (
    	"flag"

    	ctrl "sigs.k8s.io/controller-runtime"
    )

    func main() {
    	ctrl.RegisterFlags(flag.CommandLine)
    	_ = flag.Int("heat", 900, "degrees")
    	flag.Parse()
    }
