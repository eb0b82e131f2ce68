summary: A field leaves a type embedded from another Go module, whose version stays the same.
expect: breaking
mentions: [legacyPort]
count: 1
passes: false
bump: major
evidence: model-labelled
base:
  config/crd/bases/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: kilns.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Kiln, plural: kilns}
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
                  probe: {type: object, properties: {path: {type: string}, legacyPort: {type: integer}}}
  go.mod: |
    module example.com/kiln

    go 1.24

    require example.org/thermo v0.4.0
  api/v1/kiln_types.go: |
    // +groupName=example.com
    package v1

    import thermo "example.org/thermo/api/v1"

    type KilnSpec struct {
    	Probe *thermo.Probe `json:"probe,omitempty"`
    }

    // +kubebuilder:object:root=true
    type Kiln struct {
    	Spec KilnSpec `json:"spec,omitempty"`
    }
head:
  config/crd/bases/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: kilns.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Kiln, plural: kilns}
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
                  probe: {type: object, properties: {path: {type: string}}}
