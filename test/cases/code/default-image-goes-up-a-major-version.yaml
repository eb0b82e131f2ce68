summary: The default operand image in Go goes from 3.8.1 to 4.0.0.
expect: warning
count: 1
passes: true
bump: none
mentions:
- burner
evidence: model-labelled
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

    import "example.com/kiln-operator/internal/firing"

    func main() {
    	println(firing.Defaults().Memory)
    }
  internal/firing/firing.go: |
    package firing

    import "time"

    const (
    	DefaultMemory = "512Mi"
    	DefaultImage = "registry.example.com/burner:3.8.1"
    	defaultCooling = 2 * time.Minute
    )

    type Mode string

    const (
    	Gas Mode = "gas"
    	Electric Mode = "electric"
    )

    // Settings is read from the operator's configuration file.
    type Settings struct {
    	Mode Mode `json:"mode"`
    	Memory string `json:"memory"`
    	Image string `json:"image"`
    	Cooling time.Duration `json:"cooling"`
    }

    // Defaults gives what applies where the file says nothing.
    func Defaults() Settings {
    	return Settings{
    		Mode: Gas,
    		Memory: DefaultMemory,
    		Image: DefaultImage,
    		Cooling: defaultCooling,
    	}
    }
head:
  internal/firing/firing.go: |
    package firing

    import "time"

    const (
    	DefaultMemory = "512Mi"
    	DefaultImage = "registry.example.com/burner:4.0.0"
    	defaultCooling = 2 * time.Minute
    )

    type Mode string

    const (
    	Gas Mode = "gas"
    	Electric Mode = "electric"
    )

    // Settings is read from the operator's configuration file.
    type Settings struct {
    	Mode Mode `json:"mode"`
    	Memory string `json:"memory"`
    	Image string `json:"image"`
    	Cooling time.Duration `json:"cooling"`
    }

    // Defaults gives what applies where the file says nothing.
    func Defaults() Settings {
    	return Settings{
    		Mode: Gas,
    		Memory: DefaultMemory,
    		Image: DefaultImage,
    		Cooling: defaultCooling,
    	}
    }
