summary: A string gains a minimum length of 1, and its Go field has no omitempty but is a pointer.
expect: warning
mentions: [potter]
cause: edge-value
count: 1
passes: true
bump: patch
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
                  potter: {type: string}
  go.mod: |
    module example.com/kiln

    go 1.24
  api/v1/kiln_types.go: |
    // +groupName=example.com
    package v1

    type KilnSpec struct {
    	// +optional
    	Potter *string `json:"potter"`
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
                  potter: {type: string, minLength: 1}
  api/v1/kiln_types.go: |
    // +groupName=example.com
    package v1

    type KilnSpec struct {
    	// +kubebuilder:validation:MinLength=1
    	// +optional
    	Potter *string `json:"potter"`
    }

    // +kubebuilder:object:root=true
    type Kiln struct {
    	Spec KilnSpec `json:"spec,omitempty"`
    }
