summary: A template that can't be evaluated changes its image; the chart that ships is another one, so a patch is due.
expect: clean
count: 0
passes: true
bump: patch
evidence: model-labelled; docs/verdicts.md asks a patch for any other change to shipped manifests
source: bitnami/charts f91d7dc52e, b2dec047e4, 3c4765c455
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
              image: example.com/ledger:1.1
