summary: A subchart is raised from 1.0.0 to 1.1.0. The sibling folder is still 1.0.0, and no tag has the new one.
expect: warning
count: 1
passes: true
bump: patch
mentions:
  - store
  - 1.0.0
  - 1.1.0
evidence: model-labelled by docs/verdicts.md, "What wasn't read"
base:
  charts/store/Chart.yaml: |
    apiVersion: v2
    name: store
    version: 1.0.0
  charts/store/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}-store
    data:
      greeting: hello
  charts/shop/Chart.yaml: |
    apiVersion: v2
    name: shop
    version: 1.0.0
    dependencies:
      - name: store
        version: 1.0.0
        repository: oci://registry.example.com/charts
  charts/shop/Chart.lock: |
    dependencies:
      - name: store
        version: 1.0.0
        repository: oci://registry.example.com/charts
    digest: sha256:4aaadf366f2a220ee7ac47fe4cdb2095f1578c0eef6fca2d1555a1d82962334d
    generated: '2024-01-01T00:00:00Z'
  charts/shop/templates/map.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}-site
    data:
      greeting: hello
head:
  charts/shop/Chart.yaml: |
    apiVersion: v2
    name: shop
    version: 1.0.0
    dependencies:
      - name: store
        version: 1.1.0
        repository: oci://registry.example.com/charts
  charts/shop/Chart.lock: |
    dependencies:
      - name: store
        version: 1.1.0
        repository: oci://registry.example.com/charts
    digest: sha256:d1124bbb3dd0d6f3302a1a7dc5dd764e8f6b3109055822c70d747921468a9aec
    generated: '2024-01-01T00:00:00Z'
