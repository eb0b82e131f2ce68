summary: The shipped Deployment stops passing a flag whose value differed from the program's default, so every install changes its setting.
expect: warning
count: 1
passes: true
bump: patch
mentions: [min-tls]
evidence: "model-labelled. Proposed: it is the same to users as a changed flag default, which is a warning. Today there isn't even a note."
source: metal3-io/baremetal-operator 7f3d82a88844
baseTag: v1.0.0
base:
  go.mod: |
    module example.com/kiln

    go 1.22
  main.go: |
    package main

    import (
    	"flag"
    )

    func main() {
    	_ = flag.String("min-tls", "1.2", "oldest protocol")
    	flag.Parse()
    }
  config/default/kustomization.yaml: |
    resources: [manager.yaml]
  config/default/manager.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: kiln-manager
      namespace: kiln
    spec:
      selector:
        matchLabels: {app: kiln}
      template:
        metadata:
          labels: {app: kiln}
        spec:
          containers:
            - {name: manager, image: "example.com/kiln:1.0.0", command: [/kiln], args: [--min-tls=1.3]}
head:
  config/default/manager.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: kiln-manager
      namespace: kiln
    spec:
      selector:
        matchLabels: {app: kiln}
      template:
        metadata:
          labels: {app: kiln}
        spec:
          containers:
            - {name: manager, image: "example.com/kiln:1.0.0", command: [/kiln], args: []}
