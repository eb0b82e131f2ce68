summary: Eight different fields all gain a minimum of 0, and the configuration raises edge-value.
expect: breaking
cause: edge-value
mentions:
  - spec.quota
count: 1
passes: false
bump: major
evidence: model-labelled by docs/verdicts.md
base:
  Makefile: |
    .PHONY: manifests
    manifests:
    	controller-gen crd paths="./..." output:crd:artifacts:config=config/crd/bases
  api/v1/groupversion_info.go: |
    // Package v1 holds the v1 API.
    // +kubebuilder:object:generate=true
    // +groupName=apps.example.com
    package v1

    import (
    	"k8s.io/apimachinery/pkg/runtime/schema"
    	"sigs.k8s.io/controller-runtime/pkg/scheme"
    )

    var (
    	GroupVersion  = schema.GroupVersion{Group: "apps.example.com", Version: "v1"}
    	SchemeBuilder = &scheme.Builder{GroupVersion: GroupVersion}
    	AddToScheme   = SchemeBuilder.AddToScheme
    )
  api/v1/widget_types.go: |
    package v1

    import (
    	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
    )

    // WidgetSpec is what the user asks for.
    type WidgetSpec struct {
    	// Quota caps what a widget may use.
    	// +optional
    	Quota *Quota `json:"quota,omitempty"`

    	// Paused stops reconciling.
    	// +optional
    	Paused bool `json:"paused,omitempty"`
    }

    // Quota is a set of caps.
    type Quota struct {
    	// Connections caps their number.
    	// +optional
    	Connections *int32 `json:"connections,omitempty"`

    	// Files caps their number.
    	// +optional
    	Files *int64 `json:"files,omitempty"`

    	// Jobs caps their number.
    	// +optional
    	Jobs *int32 `json:"jobs,omitempty"`

    	// Queues caps their number.
    	// +optional
    	Queues *int64 `json:"queues,omitempty"`

    	// Readers caps their number.
    	// +optional
    	Readers *int32 `json:"readers,omitempty"`

    	// Sessions caps their number.
    	// +optional
    	Sessions *int64 `json:"sessions,omitempty"`

    	// Topics caps their number.
    	// +optional
    	Topics *int32 `json:"topics,omitempty"`

    	// Writers caps their number.
    	// +optional
    	Writers *int64 `json:"writers,omitempty"`
    }

    // WidgetStatus is what the controller saw.
    type WidgetStatus struct {
    	// Ready is true once everything runs.
    	// +optional
    	Ready bool `json:"ready,omitempty"`
    }

    // +kubebuilder:object:root=true
    // +kubebuilder:subresource:status

    // Widget is one managed widget.
    type Widget struct {
    	metav1.TypeMeta   `json:",inline"`
    	metav1.ObjectMeta `json:"metadata,omitempty"`

    	Spec   WidgetSpec   `json:"spec,omitempty"`
    	Status WidgetStatus `json:"status,omitempty"`
    }

    // +kubebuilder:object:root=true

    // WidgetList holds several of them.
    type WidgetList struct {
    	metav1.TypeMeta `json:",inline"`
    	metav1.ListMeta `json:"metadata,omitempty"`
    	Items           []Widget `json:"items"`
    }

    func init() {
    	SchemeBuilder.Register(&Widget{}, &WidgetList{})
    }
  config/crd/bases/apps.example.com_widgets.yaml: |
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      annotations:
        controller-gen.kubebuilder.io/version: v0.18.0
      name: widgets.apps.example.com
    spec:
      group: apps.example.com
      names:
        kind: Widget
        listKind: WidgetList
        plural: widgets
        singular: widget
      scope: Namespaced
      versions:
      - name: v1
        schema:
          openAPIV3Schema:
            description: Widget is one managed widget.
            properties:
              apiVersion:
                description: APIVersion defines the versioned schema of this representation of an object.
                type: string
              kind:
                description: Kind is a string value representing the REST resource this object represents.
                type: string
              metadata:
                type: object
              spec:
                description: WidgetSpec is what the user asks for.
                properties:
                  paused:
                    description: Paused stops reconciling.
                    type: boolean
                  quota:
                    description: Quota caps what a widget may use.
                    properties:
                      connections:
                        description: Connections caps their number.
                        format: int32
                        type: integer
                      files:
                        description: Files caps their number.
                        format: int64
                        type: integer
                      jobs:
                        description: Jobs caps their number.
                        format: int32
                        type: integer
                      queues:
                        description: Queues caps their number.
                        format: int64
                        type: integer
                      readers:
                        description: Readers caps their number.
                        format: int32
                        type: integer
                      sessions:
                        description: Sessions caps their number.
                        format: int64
                        type: integer
                      topics:
                        description: Topics caps their number.
                        format: int32
                        type: integer
                      writers:
                        description: Writers caps their number.
                        format: int64
                        type: integer
                    type: object
                type: object
              status:
                description: WidgetStatus is what the controller saw.
                properties:
                  ready:
                    description: Ready is true once everything runs.
                    type: boolean
                type: object
            type: object
        served: true
        storage: true
        subresources:
          status: {}
  config/crd/kustomization.yaml: |
    resources:
    - bases/apps.example.com_widgets.yaml
  go.mod: |
    module example.com/widget-operator

    go 1.24

    require (
    	k8s.io/api v0.33.0
    	k8s.io/apimachinery v0.33.0
    	sigs.k8s.io/controller-runtime v0.21.0
    )
  .upgate.yaml: |
    causes: {edge-value: breaking}
head:
  api/v1/widget_types.go: |
    package v1

    import (
    	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
    )

    // WidgetSpec is what the user asks for.
    type WidgetSpec struct {
    	// Quota caps what a widget may use.
    	// +optional
    	Quota *Quota `json:"quota,omitempty"`

    	// Paused stops reconciling.
    	// +optional
    	Paused bool `json:"paused,omitempty"`
    }

    // Quota is a set of caps.
    type Quota struct {
    	// Connections caps their number.
    	// +kubebuilder:validation:Minimum=0
    	// +optional
    	Connections *int32 `json:"connections,omitempty"`

    	// Files caps their number.
    	// +kubebuilder:validation:Minimum=0
    	// +optional
    	Files *int64 `json:"files,omitempty"`

    	// Jobs caps their number.
    	// +kubebuilder:validation:Minimum=0
    	// +optional
    	Jobs *int32 `json:"jobs,omitempty"`

    	// Queues caps their number.
    	// +kubebuilder:validation:Minimum=0
    	// +optional
    	Queues *int64 `json:"queues,omitempty"`

    	// Readers caps their number.
    	// +kubebuilder:validation:Minimum=0
    	// +optional
    	Readers *int32 `json:"readers,omitempty"`

    	// Sessions caps their number.
    	// +kubebuilder:validation:Minimum=0
    	// +optional
    	Sessions *int64 `json:"sessions,omitempty"`

    	// Topics caps their number.
    	// +kubebuilder:validation:Minimum=0
    	// +optional
    	Topics *int32 `json:"topics,omitempty"`

    	// Writers caps their number.
    	// +kubebuilder:validation:Minimum=0
    	// +optional
    	Writers *int64 `json:"writers,omitempty"`
    }

    // WidgetStatus is what the controller saw.
    type WidgetStatus struct {
    	// Ready is true once everything runs.
    	// +optional
    	Ready bool `json:"ready,omitempty"`
    }

    // +kubebuilder:object:root=true
    // +kubebuilder:subresource:status

    // Widget is one managed widget.
    type Widget struct {
    	metav1.TypeMeta   `json:",inline"`
    	metav1.ObjectMeta `json:"metadata,omitempty"`

    	Spec   WidgetSpec   `json:"spec,omitempty"`
    	Status WidgetStatus `json:"status,omitempty"`
    }

    // +kubebuilder:object:root=true

    // WidgetList holds several of them.
    type WidgetList struct {
    	metav1.TypeMeta `json:",inline"`
    	metav1.ListMeta `json:"metadata,omitempty"`
    	Items           []Widget `json:"items"`
    }

    func init() {
    	SchemeBuilder.Register(&Widget{}, &WidgetList{})
    }
  config/crd/bases/apps.example.com_widgets.yaml: |
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      annotations:
        controller-gen.kubebuilder.io/version: v0.18.0
      name: widgets.apps.example.com
    spec:
      group: apps.example.com
      names:
        kind: Widget
        listKind: WidgetList
        plural: widgets
        singular: widget
      scope: Namespaced
      versions:
      - name: v1
        schema:
          openAPIV3Schema:
            description: Widget is one managed widget.
            properties:
              apiVersion:
                description: APIVersion defines the versioned schema of this representation of an object.
                type: string
              kind:
                description: Kind is a string value representing the REST resource this object represents.
                type: string
              metadata:
                type: object
              spec:
                description: WidgetSpec is what the user asks for.
                properties:
                  paused:
                    description: Paused stops reconciling.
                    type: boolean
                  quota:
                    description: Quota caps what a widget may use.
                    properties:
                      connections:
                        description: Connections caps their number.
                        format: int32
                        minimum: 0
                        type: integer
                      files:
                        description: Files caps their number.
                        format: int64
                        minimum: 0
                        type: integer
                      jobs:
                        description: Jobs caps their number.
                        format: int32
                        minimum: 0
                        type: integer
                      queues:
                        description: Queues caps their number.
                        format: int64
                        minimum: 0
                        type: integer
                      readers:
                        description: Readers caps their number.
                        format: int32
                        minimum: 0
                        type: integer
                      sessions:
                        description: Sessions caps their number.
                        format: int64
                        minimum: 0
                        type: integer
                      topics:
                        description: Topics caps their number.
                        format: int32
                        minimum: 0
                        type: integer
                      writers:
                        description: Writers caps their number.
                        format: int64
                        minimum: 0
                        type: integer
                    type: object
                type: object
              status:
                description: WidgetStatus is what the controller saw.
                properties:
                  ready:
                    description: Ready is true once everything runs.
                    type: boolean
                type: object
            type: object
        served: true
        storage: true
        subresources:
          status: {}
