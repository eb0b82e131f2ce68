summary: A StatefulSet's serviceName changes in plain text; only its apiVersion comes from a library that isn't in the repository.
expect: blocker
mentions:
  - serviceName
count: 1
passes: false
bump: major
evidence: model-labelled; a StatefulSet is only served as apps/v1, and its serviceName can't be updated
source: 7 of 14 bitnami/charts changes had an edited template skipped for this reason
base:
  ledger/Chart.yaml: |
    apiVersion: v2
    name: ledger
    version: 1.0.0
    dependencies:
      - name: kit
        version: 2.x.x
        repository: oci://registry.example.com/charts
  ledger/templates/set.yaml: |
    apiVersion: {{ include "kit.appsApi" . }}
    kind: StatefulSet
    metadata:
      name: ledger
    spec:
      serviceName: peers
      selector:
        matchLabels:
          app: ledger
      template:
        metadata:
          labels:
            app: ledger
        spec:
          containers:
            - name: main
              image: example.com/ledger:1
head:
  ledger/templates/set.yaml: |
    apiVersion: {{ include "kit.appsApi" . }}
    kind: StatefulSet
    metadata:
      name: ledger
    spec:
      serviceName: members
      selector:
        matchLabels:
          app: ledger
      template:
        metadata:
          labels:
            app: ledger
        spec:
          containers:
            - name: main
              image: example.com/ledger:1
