summary: A replacement now copies another Service's name into a StatefulSet's serviceName.
expect: blocker
mentions:
  - serviceName
  - widget-store
count: 1
passes: false
bump: major
evidence: "kubectl apply on kube-apiserver 1.34: refused, the StatefulSet's field is immutable"
base:
  config/default/crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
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
                    size:
                      type: integer
  config/default/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    resources:
      - crd.yaml
      - operator.yaml
      - store.yaml
    namespace: widget-system
    replacements:
      - source:
          kind: Service
          name: widget-store
          fieldPath: metadata.name
        targets:
          - select:
              kind: StatefulSet
            fieldPaths:
              - spec.serviceName
  config/default/operator.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget-operator
    spec:
      selector:
        matchLabels:
          app: widget-operator
      template:
        metadata:
          labels:
            app: widget-operator
        spec:
          containers:
            - name: manager
              image: example.com/widget-operator:1.0.0
  config/default/store.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: widget-store
    spec:
      clusterIP: None
      selector:
        app: widget-store
      ports:
        - name: store
          port: 7000
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: widget-peers
    spec:
      clusterIP: None
      selector:
        app: widget-store
      ports:
        - name: store
          port: 7000
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: widget-store
    spec:
      serviceName: placeholder
      selector:
        matchLabels:
          app: widget-store
      template:
        metadata:
          labels:
            app: widget-store
        spec:
          containers:
            - name: store
              image: example.com/store:15.4
              volumeMounts:
                - name: data
                  mountPath: /var/lib/store
      volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            accessModes:
              - ReadWriteOnce
            resources:
              requests:
                storage: 1Gi
head:
  config/default/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    resources:
      - crd.yaml
      - operator.yaml
      - store.yaml
    namespace: widget-system
    replacements:
      - source:
          kind: Service
          name: widget-peers
          fieldPath: metadata.name
        targets:
          - select:
              kind: StatefulSet
            fieldPaths:
              - spec.serviceName
