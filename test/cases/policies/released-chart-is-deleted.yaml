summary: A released chart that installs the operator is deleted from the repository. The CRD's source stays.
expect: warning
count: 1
passes: true
bump: patch
mentions: [kiln]
evidence: "model-labelled. Proposed: Helm users get no further release, and nothing is said, not even a note."
source: ansible/awx-operator f0a518baf6ae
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
                    heat: {type: integer}
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.0.0
  charts/kiln/values.yaml: |
    heat: 900
  charts/kiln/templates/manager.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: kiln-manager
      namespace: kiln
    spec:
      selector:
        matchLabels: {app: kiln}
      template:
        metadata:
          labels: {app: kiln}
        spec:
          containers:
            - {name: manager, image: "example.com/kiln:1.0.0"}
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: kiln
    data:
      heat: {{ .Values.heat | quote }}
head:
  charts/kiln/Chart.yaml: null
  charts/kiln/values.yaml: null
  charts/kiln/templates/manager.yaml: null
  charts/kiln/templates/settings.yaml: null
