summary: A flag is removed while the shipped Deployment still passes it.
expect: breaking
mentions:
  - widget-workers
count: 1
passes: false
bump: major
evidence: model-labelled by docs/verdicts.md
base:
  Dockerfile: |
    FROM golang:1.24 AS build
    WORKDIR /src
    COPY . .
    RUN CGO_ENABLED=0 go build -o /out/manager ./cmd

    FROM scratch
    COPY --from=build /out/manager /manager
    ENTRYPOINT ["/manager"]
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
    	// Image is the image to run.
    	// +optional
    	Image string `json:"image,omitempty"`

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
  cmd/main.go: |
    package main

    import (
    	"flag"

    	"example.com/widget-operator/internal/app"
    )

    func main() {
    	var cfg app.Config
    	flag.BoolVar(&cfg.Elect, "leader-elect", false, "Hold a lease before reconciling.")
    	flag.StringVar(&cfg.ProbeAddr, "probe-address", ":8081", "Where the probes listen.")
    	flag.IntVar(&cfg.Workers, "widget-workers", 4, "How many widgets are reconciled at once.")
    	flag.Parse()
    	app.Run(cfg)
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
                  image:
                    description: Image is the image to run.
                    type: string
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
    - bases/apps.example.com_widgets.yaml
  config/default/kustomization.yaml: |
    namespace: widget-system
    resources:
    - ../crd
    - ../manager
  config/manager/kustomization.yaml: |
    resources:
    - manager.yaml
  config/manager/manager.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget-manager
    spec:
      selector:
        matchLabels:
          app: widget-manager
      template:
        metadata:
          labels:
            app: widget-manager
        spec:
          containers:
          - name: manager
            image: registry.example.com/widget-operator:1.4.0
            command:
            - /manager
            args:
            - --leader-elect
            - --widget-workers=8
  go.mod: |
    module example.com/widget-operator

    go 1.24

    require (
    	k8s.io/api v0.33.0
    	k8s.io/apimachinery v0.33.0
    	sigs.k8s.io/controller-runtime v0.21.0
    )
  internal/app/app.go: |
    // Package app starts the controllers.
    package app

    import (
    	"log"
    	"time"
    )

    // Config holds what the command line sets.
    type Config struct {
    	Elect     bool
    	ProbeAddr string
    	Namespace string
    	Workers   int
    	Resync    time.Duration
    	Pools     map[string]*int
    }

    // Run blocks until the process ends.
    func Run(cfg Config) {
    	log.Printf("starting with %+v", cfg)
    	select {}
    }
head:
  cmd/main.go: |
    package main

    import (
    	"flag"

    	"example.com/widget-operator/internal/app"
    )

    func main() {
    	var cfg app.Config
    	flag.BoolVar(&cfg.Elect, "leader-elect", false, "Hold a lease before reconciling.")
    	flag.StringVar(&cfg.ProbeAddr, "probe-address", ":8081", "Where the probes listen.")
    	flag.Parse()
    	app.Run(cfg)
    }
