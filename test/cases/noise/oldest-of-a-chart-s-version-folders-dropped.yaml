summary: Oldest of a chart s version folders dropped.
expect: clean
passes: true
mode: release
count: 0
bump: patch
evidence: model-labelled by docs/verdicts.md
baseTag: v1.1.0
base:
  resources/v1.0.0/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.0.0
  resources/v1.0.0/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: widget
    data:
      mode: a
  resources/v1.1.0/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.1.0
  resources/v1.1.0/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: widget
    data:
      mode: b
  VERSION: |
    1.1.0
head:
  resources/v1.0.0/Chart.yaml: null
  resources/v1.0.0/templates/settings.yaml: null
  VERSION: |
    1.2.0
  resources/v1.2.0/Chart.yaml: |
    apiVersion: v2
    name: widget
    version: 1.2.0
  resources/v1.2.0/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: widget
    data:
      mode: c
