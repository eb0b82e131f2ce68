summary: Chart.yaml holds the same development placeholder at every tag, since packaging sets the real version. The next release changes a template.
mode: release
expect: clean
count: 0
passes: true
bump: patch
evidence: "model-labelled: nothing was ever published as the placeholder. Pull requests in such a repository are also told to raise the version to 2.0.0, after v26."
source: NVIDIA/gpu-operator v26.7.0
released:
  - tag: v25.4.0
    files:
      charts/kiln/Chart.yaml: |
        apiVersion: v2
        name: kiln
        version: v1.0.0-devel
      charts/kiln/templates/settings.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: kiln
        data:
          mode: slow
baseTag: v26.1.0
base:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: v1.0.0-devel
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: kiln
    data:
      mode: fast
head:
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: kiln
    data:
      mode: fast
      vent: open
  VERSION: |
    26.2.0
