summary: The Deployment now mounts a Secret that nothing ships, so new pods wait until the user makes it.
expect: warning
count: 1
passes: true
bump: patch
mentions:
- kiln-permit
evidence: model-labelled
base:
  config/crd/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.pottery.example.com
    spec:
      group: pottery.example.com
      names:
        kind: Kiln
        plural: kilns
      scope: Namespaced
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
                  fuel:
                    type: string
                  shelves:
                    type: integer
  config/crd/glazes.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: glazes.pottery.example.com
    spec:
      group: pottery.example.com
      names:
        kind: Glaze
        plural: glazes
      scope: Namespaced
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
                  fuel:
                    type: string
                  shelves:
                    type: integer
  config/crd/kustomization.yaml: |
    resources:
    - kilns.yaml
    - glazes.yaml
  config/default/manager.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: kiln-manager
    spec:
      selector:
        matchLabels:
          app: kiln
      template:
        metadata:
          labels:
            app: kiln
        spec:
          containers:
          - name: manager
            image: registry.example.com/kiln-operator:1.4.0
  config/default/kustomization.yaml: |
    resources:
    - ../crd
    - manager.yaml
head:
  config/default/manager.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: kiln-manager
    spec:
      selector:
        matchLabels:
          app: kiln
      template:
        metadata:
          labels:
            app: kiln
        spec:
          containers:
          - name: manager
            image: registry.example.com/kiln-operator:1.4.0
            volumeMounts:
            - name: permit
              mountPath: /permit
          volumes:
          - name: permit
            secret:
              secretName: kiln-permit
