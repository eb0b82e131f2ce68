summary: The last block of text in an immutable ConfigMap starts to keep its final line breaks; Helm 4.2 doesn't trim a document's end.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - lantern
evidence: 'helm 4.2 install, then upgrade, on kube-apiserver 1.34: ConfigMap "lantern" is invalid: data: Forbidden: field is immutable when `immutable` is set'
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/main.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: lantern
    immutable: true
    data:
      banner: |
        hello
head:
  chart/templates/main.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: lantern
    immutable: true
    data:
      banner: |+
        hello
