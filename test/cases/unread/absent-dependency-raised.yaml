summary: An umbrella chart does nothing but raise a dependency that isn't in the repository by two minors; upgate read neither version, and calls it clean with no bump.
expect: warning
mentions:
  - stamper
count: 1
passes: true
bump: patch
evidence: model-labelled; with real charts (cert-manager 1.14.7 to 1.16.2) helm template refused the head
base:
  site/Chart.yaml: |
    apiVersion: v2
    name: site
    version: 1.0.0
    dependencies:
      - name: stamper
        version: 1.4.0
        repository: https://charts.example.com
  site/values.yaml: |
    stamper:
      workers: 3
head:
  site/Chart.yaml: |
    apiVersion: v2
    name: site
    version: 1.0.0
    dependencies:
      - name: stamper
        version: 1.6.0
        repository: https://charts.example.com
