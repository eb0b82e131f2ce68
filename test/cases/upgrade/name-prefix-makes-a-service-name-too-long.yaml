summary: With the kustomization's prefix, a new Service's name has more than 63 characters.
expect: blocker
mentions:
  - controller-manager-metrics-service
count: 1
passes: false
bump: patch
evidence: "kubectl apply on kube-apiserver 1.34: refused, the name has more than 63 characters"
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
    namespace: widget-system
    namePrefix: widget-lifecycle-management-operator-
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
head:
  config/default/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    resources:
      - crd.yaml
      - operator.yaml
      - metrics.yaml
    namespace: widget-system
    namePrefix: widget-lifecycle-management-operator-
  config/default/metrics.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: controller-manager-metrics-service
    spec:
      selector:
        app: widget-operator
      ports:
        - name: http
          port: 8080
