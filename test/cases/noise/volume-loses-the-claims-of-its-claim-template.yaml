summary: k8s.io/api goes from 0.28 to 0.29, and a list of volumes outside any pod spec loses resources.claims.
expect: warning
cause: upstream-type
mentions:
  - resources.claims
count: 1
passes: true
bump: minor
evidence: model-labelled by docs/verdicts.md
base:
  Makefile: |
    .PHONY: manifests
    manifests:
    	controller-gen crd:maxDescLen=0 paths="./..." output:crd:artifacts:config=config/crd/bases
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
    	corev1 "k8s.io/api/core/v1"
    	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
    )

    // WidgetSpec is what the user asks for.
    type WidgetSpec struct {
    	// ExtraVolumes are added to every pod.
    	// +optional
    	ExtraVolumes []corev1.Volume `json:"extraVolumes,omitempty"`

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
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                type: object
              spec:
                properties:
                  extraVolumes:
                    items:
                      properties:
                        awsElasticBlockStore:
                          type: object
                        azureDisk:
                          type: object
                        azureFile:
                          type: object
                        cephfs:
                          type: object
                        cinder:
                          type: object
                        configMap:
                          type: object
                        csi:
                          type: object
                        downwardAPI:
                          type: object
                        emptyDir:
                          properties:
                            medium:
                              type: string
                            sizeLimit:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                          type: object
                        ephemeral:
                          properties:
                            volumeClaimTemplate:
                              properties:
                                metadata:
                                  type: object
                                spec:
                                  properties:
                                    accessModes:
                                      items:
                                        type: string
                                      type: array
                                    dataSource:
                                      type: object
                                    dataSourceRef:
                                      type: object
                                    resources:
                                      properties:
                                        claims:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          type: array
                                        limits:
                                          additionalProperties:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          type: object
                                        requests:
                                          additionalProperties:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          type: object
                                      type: object
                                    selector:
                                      type: object
                                    storageClassName:
                                      type: string
                                    volumeMode:
                                      type: string
                                    volumeName:
                                      type: string
                                  type: object
                              required:
                              - spec
                              type: object
                          type: object
                        fc:
                          type: object
                        flexVolume:
                          type: object
                        flocker:
                          type: object
                        gcePersistentDisk:
                          type: object
                        gitRepo:
                          type: object
                        glusterfs:
                          type: object
                        hostPath:
                          properties:
                            path:
                              type: string
                            type:
                              type: string
                          required:
                          - path
                          type: object
                        iscsi:
                          type: object
                        name:
                          type: string
                        nfs:
                          type: object
                        persistentVolumeClaim:
                          properties:
                            claimName:
                              type: string
                            readOnly:
                              type: boolean
                          required:
                          - claimName
                          type: object
                        photonPersistentDisk:
                          type: object
                        portworxVolume:
                          type: object
                        projected:
                          type: object
                        quobyte:
                          type: object
                        rbd:
                          type: object
                        scaleIO:
                          type: object
                        secret:
                          type: object
                        storageos:
                          type: object
                        vsphereVolume:
                          type: object
                      required:
                      - name
                      type: object
                    type: array
                  paused:
                    type: boolean
                type: object
              status:
                properties:
                  ready:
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
    	k8s.io/api v0.28.0
    	k8s.io/apimachinery v0.28.0
    	sigs.k8s.io/controller-runtime v0.16.0
    )
head:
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
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                type: object
              spec:
                properties:
                  extraVolumes:
                    items:
                      properties:
                        awsElasticBlockStore:
                          type: object
                        azureDisk:
                          type: object
                        azureFile:
                          type: object
                        cephfs:
                          type: object
                        cinder:
                          type: object
                        configMap:
                          type: object
                        csi:
                          type: object
                        downwardAPI:
                          type: object
                        emptyDir:
                          properties:
                            medium:
                              type: string
                            sizeLimit:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                          type: object
                        ephemeral:
                          properties:
                            volumeClaimTemplate:
                              properties:
                                metadata:
                                  type: object
                                spec:
                                  properties:
                                    accessModes:
                                      items:
                                        type: string
                                      type: array
                                    dataSource:
                                      type: object
                                    dataSourceRef:
                                      type: object
                                    resources:
                                      properties:
                                        limits:
                                          additionalProperties:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          type: object
                                        requests:
                                          additionalProperties:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          type: object
                                      type: object
                                    selector:
                                      type: object
                                    storageClassName:
                                      type: string
                                    volumeAttributesClassName:
                                      type: string
                                    volumeMode:
                                      type: string
                                    volumeName:
                                      type: string
                                  type: object
                              required:
                              - spec
                              type: object
                          type: object
                        fc:
                          type: object
                        flexVolume:
                          type: object
                        flocker:
                          type: object
                        gcePersistentDisk:
                          type: object
                        gitRepo:
                          type: object
                        glusterfs:
                          type: object
                        hostPath:
                          properties:
                            path:
                              type: string
                            type:
                              type: string
                          required:
                          - path
                          type: object
                        iscsi:
                          type: object
                        name:
                          type: string
                        nfs:
                          type: object
                        persistentVolumeClaim:
                          properties:
                            claimName:
                              type: string
                            readOnly:
                              type: boolean
                          required:
                          - claimName
                          type: object
                        photonPersistentDisk:
                          type: object
                        portworxVolume:
                          type: object
                        projected:
                          type: object
                        quobyte:
                          type: object
                        rbd:
                          type: object
                        scaleIO:
                          type: object
                        secret:
                          type: object
                        storageos:
                          type: object
                        vsphereVolume:
                          type: object
                      required:
                      - name
                      type: object
                    type: array
                  paused:
                    type: boolean
                type: object
              status:
                properties:
                  ready:
                    type: boolean
                type: object
            type: object
        served: true
        storage: true
        subresources:
          status: {}
  go.mod: |
    module example.com/widget-operator

    go 1.24

    require (
    	k8s.io/api v0.29.0
    	k8s.io/apimachinery v0.29.0
    	sigs.k8s.io/controller-runtime v0.17.0
    )
