summary: The project once tagged vX.Y.Z, and has since tagged only with its chart's name. A flag's default changed two releases ago. The next patch changes only a template.
mode: release
expect: clean
count: 0
passes: true
bump: patch
evidence: "model-labelled. The notes are headed as upgrading from the chart's last release, and list changes that this release already had."
source: opensearch-project/opensearch-k8s-operator at ef6502ab
released:
  - tag: v2.8.0
    files:
      go.mod: |
        module example.com/kiln

        go 1.22
      main.go: |
        package main

        import (
        	"flag"
        )

        func main() {
        	_ = flag.String("listen", ":8080", "address")
        	flag.Parse()
        }
      charts/kiln/Chart.yaml: |
        apiVersion: v2
        name: kiln
        version: 2.8.0
        appVersion: 2.8.0
      charts/kiln/templates/settings.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: kiln
        data:
          mode: plain
  - tag: kiln-3.0.0
    files:
      go.mod: |
        module example.com/kiln

        go 1.22
      main.go: |
        package main

        import (
        	"flag"
        )

        func main() {
        	_ = flag.String("listen", ":8443", "address")
        	flag.Parse()
        }
      charts/kiln/Chart.yaml: |
        apiVersion: v2
        name: kiln
        version: 3.0.0
        appVersion: 3.0.0
      charts/kiln/templates/settings.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: kiln
        data:
          mode: plain
baseTag: kiln-3.0.1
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
    	_ = flag.String("listen", ":8443", "address")
    	flag.Parse()
    }
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 3.0.1
    appVersion: 3.0.1
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: kiln
    data:
      mode: plain
head:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 3.0.2
    appVersion: 3.0.2
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: kiln
    data:
      mode: quiet
