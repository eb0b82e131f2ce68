summary: A released field's JSON tag is renamed in Go, and nobody runs the generator. The controller stops reading the field at once.
expect: warning
count: 1
passes: true
bump: none
mentions: [glaze]
evidence: "model-labelled. Proposed: today it says that nothing was found to compare, and the stop lands on whoever next regenerates."
source: tried by hand on opensearch-project/opensearch-k8s-operator
baseTag: v1.0.0
base:
  go.mod: |
    module example.com/kiln

    go 1.22
  api/v1/kiln_types.go: |
    // +groupName=example.com
    package v1

    import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

    type KilnSpec struct {
    	Heat  int    `json:"heat,omitempty"`
    	Glaze string `json:"glaze,omitempty"`
    }

    // +kubebuilder:object:root=true
    type Kiln struct {
    	metav1.TypeMeta   `json:",inline"`
    	metav1.ObjectMeta `json:"metadata,omitempty"`
    	Spec              KilnSpec `json:"spec,omitempty"`
    }
  config/crd/bases/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.example.com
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
                    heat: {type: integer}
                    glaze: {type: string}
head:
  api/v1/kiln_types.go: |
    // +groupName=example.com
    package v1

    import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

    type KilnSpec struct {
    	Heat  int    `json:"heat,omitempty"`
    	Glaze string `json:"finish,omitempty"`
    }

    // +kubebuilder:object:root=true
    type Kiln struct {
    	metav1.TypeMeta   `json:",inline"`
    	metav1.ObjectMeta `json:"metadata,omitempty"`
    	Spec              KilnSpec `json:"spec,omitempty"`
    }
