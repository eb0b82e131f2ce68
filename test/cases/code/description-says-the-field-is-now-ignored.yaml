summary: A released field stays in the schema, and its description now says that the controller ignores it.
expect: warning
count: 1
passes: true
bump: patch
mentions: [spec.glaze]
evidence: "model-labelled. Proposed policy: the author declares a change of behaviour, and the rule's text says the opposite, that the field still works."
source: NVIDIA/gpu-operator 931d6f4c7ff1, metal3-io/baremetal-operator 3dca0f940c9a
baseTag: v1.0.0
base:
  config/crd/bases/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.example.com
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
                    glaze: {type: string, description: The glaze to put on.}
head:
  config/crd/bases/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: kilns.example.com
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
                    glaze: {type: string, description: "Deprecated: has no effect any more, and is ignored."}
