summary: A new PodDisruptionBudget wants 80% of one replica, so its node can never be drained.
expect: warning
count: 1
passes: true
bump: patch
mentions:
  - PodDisruptionBudget
evidence: an eviction on kube-apiserver 1.34.3, with the disruption controller; the level is model-labelled
source: tektoncd/pipeline#3654
base:
  deploy/crd.yaml: |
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
  deploy/operator.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget
      namespace: widget-system
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: widget
      template:
        metadata:
          labels:
            app: widget
        spec:
          containers:
            - name: manager
              image: example.com/widget:1
head:
  deploy/budget.yaml: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: widget
      namespace: widget-system
    spec:
      minAvailable: 80%
      selector:
        matchLabels:
          app: widget
