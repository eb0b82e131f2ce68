summary: A new conversion webhook misses kustomize's prefix, so it names no Service.
expect: breaking
mentions:
  - webhook
count: 1
passes: false
bump: major
evidence: model-labelled by docs/verdicts.md
source: projectcapsule/capsule#321
base:
  config/crd/kustomization.yaml: |
    resources: [widgets.yaml]
  config/crd/widgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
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
                    size: {type: integer}
  config/default/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: manager
    spec:
      selector:
        matchLabels: {app: widget}
      template:
        metadata:
          labels: {app: widget}
        spec:
          containers:
            - name: manager
              image: example.com/widget:1
  config/default/kustomization.yaml: |
    namespace: widget-system
    namePrefix: widget-
    resources: [../crd, deployment.yaml, service.yaml]
  config/default/service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: webhook
    spec:
      selector: {app: widget}
      ports:
        - {port: 443, targetPort: 9443}
head:
  config/crd/kustomization.yaml: |
    resources: [widgets.yaml]
    patches:
      - path: conversion.yaml
    configurations: [references.yaml]
  config/crd/widgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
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
                    size: {type: integer}
        - name: v2
          served: true
          storage: false
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    size: {type: integer}
  config/crd/conversion.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      conversion:
        strategy: Webhook
        webhook:
          conversionReviewVersions: [v1]
          clientConfig:
            service: {name: webhook, namespace: system, path: /convert}
  config/crd/references.yaml: |
    nameReference:
      - kind: Service
        fieldSpecs:
          - {kind: CustomResourceDefinition, path: spec/conversion/webhookClientConfig/service/name}
    namespace:
      - {kind: CustomResourceDefinition, path: spec/conversion/webhookClientConfig/service/namespace, create: false}
