summary: A CRD whose only version was released as deprecated leaves the chart's templates, so the upgrade deletes its objects.
expect: breaking
mentions: [kilns]
count: 1
passes: false
bump: major
evidence: model-labelled
baseTag: v1.2.0
base:
  chart/Chart.yaml: |
    {apiVersion: v2, name: kiln, version: 1.2.0}
  chart/templates/settings.yaml: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: kiln}}
  chart/templates/kilns.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: kilns.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Kiln, plural: kilns}
      versions:
      - {name: v1alpha1, served: true, storage: true, deprecated: true, schema: {openAPIV3Schema: {type: object}}}
head:
  chart/templates/kilns.yaml: null
