summary: Only the lock and the version move. The library at the newly locked tag adds a label to the selector; its folder has since taken that back.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - selector
evidence: 'helm 4.2.0: helm template with each locked tag''s library copied into charts/ gives two selectors, and with the folder''s gives one'
released:
  - tag: kit/2.1.0
    files:
      charts/kit/Chart.yaml: |
        apiVersion: v2
        name: kit
        version: 2.1.0
        type: library
      charts/kit/templates/_kit.tpl: |
        {{- define "kit.selector" -}}
        app: {{ .Chart.Name }}
        {{- end -}}
        {{- define "kit.labels" -}}
        {{ include "kit.selector" . }}
        {{- end -}}
  - tag: kit/2.2.0
    files:
      charts/kit/Chart.yaml: |
        apiVersion: v2
        name: kit
        version: 2.2.0
        type: library
      charts/kit/templates/_kit.tpl: |
        {{- define "kit.selector" -}}
        app: {{ .Chart.Name }}
        tier: store
        {{- end -}}
        {{- define "kit.labels" -}}
        {{ include "kit.selector" . }}
        {{- end -}}
baseTag: kit/2.3.0
base:
  charts/kit/Chart.yaml: |
    apiVersion: v2
    name: kit
    version: 2.3.0
    type: library
  charts/kit/templates/_kit.tpl: |
    {{- define "kit.selector" -}}
    app: {{ .Chart.Name }}
    {{- end -}}
    {{- define "kit.labels" -}}
    {{ include "kit.selector" . }}
    {{- end -}}
  charts/ledger/Chart.yaml: |
    apiVersion: v2
    name: ledger
    version: 1.0.0
    dependencies:
      - name: kit
        version: 2.x.x
        repository: oci://registry.example.com/charts
  charts/ledger/Chart.lock: |
    dependencies:
      - name: kit
        version: 2.1.0
        repository: oci://registry.example.com/charts
    digest: sha256:df423b87f08b9ac8e9f73f180577111de4b87f27585d068aa92d8dc5d71d2453
    generated: '2024-01-01T00:00:00Z'
  charts/ledger/templates/set.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: {{ .Release.Name }}-ledger
    spec:
      serviceName: peers
      selector:
        matchLabels:
          {{- include "kit.selector" . | nindent 6 }}
      template:
        metadata:
          labels:
            {{- include "kit.labels" . | nindent 8 }}
        spec:
          containers:
            - name: main
              image: example.com/ledger:1
head:
  charts/ledger/Chart.yaml: |
    apiVersion: v2
    name: ledger
    version: 1.0.1
    dependencies:
      - name: kit
        version: 2.x.x
        repository: oci://registry.example.com/charts
  charts/ledger/Chart.lock: |
    dependencies:
      - name: kit
        version: 2.2.0
        repository: oci://registry.example.com/charts
    digest: sha256:c70e78617e46dd4687bc57d34d06b7d079469767e2224513e765ae37fcaf60d3
    generated: '2024-01-01T00:00:00Z'
