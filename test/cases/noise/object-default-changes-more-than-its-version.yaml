summary: An object default changes in its version and in its number of replicas.
expect: breaking
mentions:
  - spec.server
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
    	// Server says what to run.
    	// +kubebuilder:default={version: "v2.5.1", replicas: 1}
    	// +optional
    	Server *Server `json:"server,omitempty"`

    	// Paused stops reconciling.
    	// +optional
    	Paused bool `json:"paused,omitempty"`
    }

    // Server is the operand.
    type Server struct {
    	// Version is its release.
    	// +optional
    	Version string `json:"version,omitempty"`

    	// Replicas is its size.
    	// +optional
    	Replicas int32 `json:"replicas,omitempty"`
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
                  server:
                    default:
                      replicas: 1
                      version: v2.5.1
                    description: Server says what to run.
                    properties:
                      replicas:
                        description: Replicas is its size.
                        format: int32
                        type: integer
                      version:
                        description: Version is its release.
                        type: string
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
    causes: {tuned-default: breaking}
head:
  api/v1/widget_types.go: |
    package v1

    import (
    	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
    )

    // WidgetSpec is what the user asks for.
    type WidgetSpec struct {
    	// Server says what to run.
    	// +kubebuilder:default={version: "v2.6.0", replicas: 3}
    	// +optional
    	Server *Server `json:"server,omitempty"`

    	// Paused stops reconciling.
    	// +optional
    	Paused bool `json:"paused,omitempty"`
    }

    // Server is the operand.
    type Server struct {
    	// Version is its release.
    	// +optional
    	Version string `json:"version,omitempty"`

    	// Replicas is its size.
    	// +optional
    	Replicas int32 `json:"replicas,omitempty"`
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
                  server:
                    default:
                      replicas: 3
                      version: v2.6.0
                    description: Server says what to run.
                    properties:
                      replicas:
                        description: Replicas is its size.
                        format: int32
                        type: integer
                      version:
                        description: Version is its release.
                        type: string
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
