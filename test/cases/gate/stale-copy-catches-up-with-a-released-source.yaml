summary: The source CRD got a limit in the last release. The forgotten copy in bundle/ is regenerated to agree with it.
expect: warning
mentions: [heat]
count: 1
passes: true
bump: patch
evidence: model-labelled
source: opensearch-project/opensearch-k8s-operator 8d6de402d873
released:
  - tag: v1.0.0
    files:
      config/crd/bases/kilns.yaml: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: kilns.example.com}
        spec:
          group: example.com
          scope: Namespaced
          names: {kind: Kiln, plural: kilns}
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
                      heat: {type: integer}
      bundle/manifests/kilns.yaml: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: kilns.example.com}
        spec:
          group: example.com
          scope: Namespaced
          names: {kind: Kiln, plural: kilns}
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
                      heat: {type: integer}
      bundle/manifests/kiln.clusterserviceversion.yaml: |
        apiVersion: operators.coreos.com/v1alpha1
        kind: ClusterServiceVersion
        metadata: {name: kiln.v1.0.0}
        spec:
          displayName: Kiln
          version: 1.0.0
          installModes: [{type: AllNamespaces, supported: true}]
          customresourcedefinitions: {owned: [{name: kilns.example.com, kind: Kiln, version: v1}]}
          install: {strategy: deployment, spec: {deployments: []}}
baseTag: v2.0.0
base:
  config/crd/bases/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: kilns.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Kiln, plural: kilns}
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
                  heat: {type: integer, maximum: 1300}
  bundle/manifests/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: kilns.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Kiln, plural: kilns}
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
                  heat: {type: integer}
  bundle/manifests/kiln.clusterserviceversion.yaml: |
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata: {name: kiln.v1.0.0}
    spec:
      displayName: Kiln
      version: 1.0.0
      installModes: [{type: AllNamespaces, supported: true}]
      customresourcedefinitions: {owned: [{name: kilns.example.com, kind: Kiln, version: v1}]}
      install: {strategy: deployment, spec: {deployments: []}}
head:
  bundle/manifests/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: kilns.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Kiln, plural: kilns}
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
                  heat: {type: integer, maximum: 1300}
