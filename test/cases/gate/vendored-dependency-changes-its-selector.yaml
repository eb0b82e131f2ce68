summary: A vendored chart changes its Deployment's selector, so the upgrade is refused with the parent's defaults.
expect: blocker
mentions: [selector]
count: 1
passes: false
bump: major
evidence: model-labelled
base:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.0.0
    dependencies:
    - {name: probe, version: 2.1.0, repository: "https://charts.example.com"}
  charts/kiln/charts/probe/Chart.yaml: |
    apiVersion: v2
    name: probe
    version: 2.1.0
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: kiln}
    data:
      mode: plain
  charts/kiln/charts/probe/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: probe}
    spec:
      selector: {matchLabels: {app: probe}}
      template:
        metadata: {labels: {app: probe}}
        spec: {containers: [{name: probe, image: "example.org/probe:2"}]}
head:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.0.0
    dependencies:
    - {name: probe, version: 2.2.0, repository: "https://charts.example.com"}
  charts/kiln/charts/probe/Chart.yaml: |
    apiVersion: v2
    name: probe
    version: 2.2.0
  charts/kiln/charts/probe/templates/deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: probe}
    spec:
      selector: {matchLabels: {app: probe, tier: edge}}
      template:
        metadata: {labels: {app: probe, tier: edge}}
        spec: {containers: [{name: probe, image: "example.org/probe:2"}]}
