summary: A flag that is declared with kingpin is removed.
expect: warning
count: 1
passes: true
bump: none
mentions:
- coal-chute
evidence: model-labelled by verdicts.md (a program's flag is gone)
base:
  go.mod: |
    module example.com/kiln-operator

    go 1.24

    require github.com/alecthomas/kingpin/v2 v2.4.0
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

    import "github.com/alecthomas/kingpin/v2"

    func main() {
    	app := kingpin.New("kiln", "Runs kilns.")
    	fuel := app.Flag("fuel", "What the kilns burn.").Default("gas").String()
    	chute := app.Flag("coal-chute", "Where coal comes in.").String()
    	kingpin.MustParse(app.Parse(nil))
    	println(*fuel, *chute)
    }
head:
  cmd/main.go: |
    package main

    import "github.com/alecthomas/kingpin/v2"

    func main() {
    	app := kingpin.New("kiln", "Runs kilns.")
    	fuel := app.Flag("fuel", "What the kilns burn.").Default("gas").String()
    	kingpin.MustParse(app.Parse(nil))
    	println(*fuel)
    }
