summary: One marker on a shared struct tightens three paths in two CRDs.
expect: breaking
mentions:
  - bucket
pointsAt: api/v1/common_types.go:6
count: 1
passes: false
bump: major
evidence: model-labelled by docs/verdicts.md
base:
  Makefile: |
    .PHONY: manifests
    manifests:
    	controller-gen crd paths="./..." output:crd:artifacts:config=config/crd/bases
  api/v1/common_types.go: |
    package v1

    // Store is a place in object storage.
    type Store struct {
    	// Bucket names the bucket.
    	Bucket string `json:"bucket"`

    	// Prefix starts every key.
    	// +optional
    	Prefix string `json:"prefix,omitempty"`
    }
  api/v1/gadget_types.go: |
    package v1

    import (
    	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
    )

    // GadgetSpec is what the user asks for.
    type GadgetSpec struct {
    	// Archive is where old data goes.
    	// +optional
    	Archive *Store `json:"archive,omitempty"`

    	// Paused stops reconciling.
    	// +optional
    	Paused bool `json:"paused,omitempty"`
    }

    // GadgetStatus is what the controller saw.
    type GadgetStatus struct {
    	// Ready is true once everything runs.
    	// +optional
    	Ready bool `json:"ready,omitempty"`
    }

    // +kubebuilder:object:root=true
    // +kubebuilder:subresource:status

    // Gadget is one managed gadget.
    type Gadget struct {
    	metav1.TypeMeta   `json:",inline"`
    	metav1.ObjectMeta `json:"metadata,omitempty"`

    	Spec   GadgetSpec   `json:"spec,omitempty"`
    	Status GadgetStatus `json:"status,omitempty"`
    }

    // +kubebuilder:object:root=true

    // GadgetList holds several of them.
    type GadgetList struct {
    	metav1.TypeMeta `json:",inline"`
    	metav1.ListMeta `json:"metadata,omitempty"`
    	Items           []Gadget `json:"items"`
    }

    func init() {
    	SchemeBuilder.Register(&Gadget{}, &GadgetList{})
    }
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
    	// Image is the image to run.
    	// +optional
    	Image string `json:"image,omitempty"`

    	// Backup is where copies go.
    	// +optional
    	Backup *Store `json:"backup,omitempty"`

    	// Mirrors lists further places.
    	// +optional
    	Mirrors []Store `json:"mirrors,omitempty"`

    	// Paused stops reconciling.
    	// +optional
    	Paused bool `json:"paused,omitempty"`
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
  config/crd/bases/apps.example.com_gadgets.yaml: |
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      annotations:
        controller-gen.kubebuilder.io/version: v0.18.0
      name: gadgets.apps.example.com
    spec:
      group: apps.example.com
      names:
        kind: Gadget
        listKind: GadgetList
        plural: gadgets
        singular: gadget
      scope: Namespaced
      versions:
      - name: v1
        schema:
          openAPIV3Schema:
            description: Gadget is one managed gadget.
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
                description: GadgetSpec is what the user asks for.
                properties:
                  archive:
                    description: Archive is where old data goes.
                    properties:
                      bucket:
                        description: Bucket names the bucket.
                        type: string
                      prefix:
                        description: Prefix starts every key.
                        type: string
                    required:
                    - bucket
                    type: object
                  paused:
                    description: Paused stops reconciling.
                    type: boolean
                type: object
              status:
                description: GadgetStatus is what the controller saw.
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
                  backup:
                    description: Backup is where copies go.
                    properties:
                      bucket:
                        description: Bucket names the bucket.
                        type: string
                      prefix:
                        description: Prefix starts every key.
                        type: string
                    required:
                    - bucket
                    type: object
                  image:
                    description: Image is the image to run.
                    type: string
                  mirrors:
                    description: Mirrors lists further places.
                    items:
                      description: Store is a place in object storage.
                      properties:
                        bucket:
                          description: Bucket names the bucket.
                          type: string
                        prefix:
                          description: Prefix starts every key.
                          type: string
                      required:
                      - bucket
                      type: object
                    type: array
                  paused:
                    description: Paused stops reconciling.
                    type: boolean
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
    - bases/apps.example.com_gadgets.yaml
    - bases/apps.example.com_widgets.yaml
  go.mod: |
    module example.com/widget-operator

    go 1.24

    require (
    	k8s.io/api v0.33.0
    	k8s.io/apimachinery v0.33.0
    	sigs.k8s.io/controller-runtime v0.21.0
    )
head:
  api/v1/common_types.go: |
    package v1

    // Store is a place in object storage.
    type Store struct {
    	// Bucket names the bucket.
    	// +kubebuilder:validation:MaxLength=40
    	Bucket string `json:"bucket"`

    	// Prefix starts every key.
    	// +optional
    	Prefix string `json:"prefix,omitempty"`
    }
  config/crd/bases/apps.example.com_gadgets.yaml: |
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      annotations:
        controller-gen.kubebuilder.io/version: v0.18.0
      name: gadgets.apps.example.com
    spec:
      group: apps.example.com
      names:
        kind: Gadget
        listKind: GadgetList
        plural: gadgets
        singular: gadget
      scope: Namespaced
      versions:
      - name: v1
        schema:
          openAPIV3Schema:
            description: Gadget is one managed gadget.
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
                description: GadgetSpec is what the user asks for.
                properties:
                  archive:
                    description: Archive is where old data goes.
                    properties:
                      bucket:
                        description: Bucket names the bucket.
                        maxLength: 40
                        type: string
                      prefix:
                        description: Prefix starts every key.
                        type: string
                    required:
                    - bucket
                    type: object
                  paused:
                    description: Paused stops reconciling.
                    type: boolean
                type: object
              status:
                description: GadgetStatus is what the controller saw.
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
                  backup:
                    description: Backup is where copies go.
                    properties:
                      bucket:
                        description: Bucket names the bucket.
                        maxLength: 40
                        type: string
                      prefix:
                        description: Prefix starts every key.
                        type: string
                    required:
                    - bucket
                    type: object
                  image:
                    description: Image is the image to run.
                    type: string
                  mirrors:
                    description: Mirrors lists further places.
                    items:
                      description: Store is a place in object storage.
                      properties:
                        bucket:
                          description: Bucket names the bucket.
                          maxLength: 40
                          type: string
                        prefix:
                          description: Prefix starts every key.
                          type: string
                      required:
                      - bucket
                      type: object
                    type: array
                  paused:
                    description: Paused stops reconciling.
                    type: boolean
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
