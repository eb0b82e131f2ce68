summary: The operator's chart drops a field from its CRD, with a major bump. The repository's other chart, which creates the custom resource, still renders that field by default.
expect: blocker
count: 1
passes: false
bump: major
mentions: [kiln-instance]
evidence: "Helm 4 refuses an object with an undeclared field (seen against kube-apiserver). Today the check passes, and names only the CRD."
source: tried by hand on opensearch-project/opensearch-k8s-operator
baseTag: v1.0.0
base:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.0.0
  charts/kiln/templates/kilns.yaml: |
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
                    glaze: {type: string}
  charts/kiln-instance/Chart.yaml: |
    apiVersion: v2
    name: kiln-instance
    version: 1.0.0
  charts/kiln-instance/values.yaml: |
    spec:
      heat: 900
      glaze: ash
  charts/kiln-instance/templates/kiln.yaml: |
    apiVersion: example.com/v1
    kind: Kiln
    metadata:
      name: main
    spec: {{ toYaml .Values.spec | nindent 2 }}
head:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 2.0.0
  charts/kiln/templates/kilns.yaml: |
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
