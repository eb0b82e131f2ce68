summary: A chart raises a subchart whose own lock, at its tag, raises the library that writes the selector.
expect: blocker
count: 1
passes: false
bump: major
mentions:
  - selector
evidence: 'helm 4.2.0: helm template with the subchart and its library copied in from their tags gives two selectors'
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
  - tag: store/1.0.0
    files:
      charts/store/Chart.yaml: |
        apiVersion: v2
        name: store
        version: 1.0.0
        dependencies:
          - name: kit
            version: 2.x.x
            repository: oci://registry.example.com/charts
      charts/store/Chart.lock: |
        dependencies:
          - name: kit
            version: 2.1.0
            repository: oci://registry.example.com/charts
        digest: sha256:df423b87f08b9ac8e9f73f180577111de4b87f27585d068aa92d8dc5d71d2453
        generated: '2024-01-01T00:00:00Z'
      charts/store/templates/set.yaml: |
        apiVersion: apps/v1
        kind: StatefulSet
        metadata:
          name: {{ .Release.Name }}-store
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
                  image: example.com/store:1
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
  - tag: store/1.1.0
    files:
      charts/store/Chart.yaml: |
        apiVersion: v2
        name: store
        version: 1.1.0
        dependencies:
          - name: kit
            version: 2.x.x
            repository: oci://registry.example.com/charts
      charts/store/Chart.lock: |
        dependencies:
          - name: kit
            version: 2.2.0
            repository: oci://registry.example.com/charts
        digest: sha256:c70e78617e46dd4687bc57d34d06b7d079469767e2224513e765ae37fcaf60d3
        generated: '2024-01-01T00:00:00Z'
      charts/store/templates/set.yaml: |
        apiVersion: apps/v1
        kind: StatefulSet
        metadata:
          name: {{ .Release.Name }}-store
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
                  image: example.com/store:1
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
  charts/store/Chart.yaml: |
    apiVersion: v2
    name: store
    version: 1.1.0
    dependencies:
      - name: kit
        version: 2.x.x
        repository: oci://registry.example.com/charts
  charts/store/Chart.lock: |
    dependencies:
      - name: kit
        version: 2.2.0
        repository: oci://registry.example.com/charts
    digest: sha256:c70e78617e46dd4687bc57d34d06b7d079469767e2224513e765ae37fcaf60d3
    generated: '2024-01-01T00:00:00Z'
  charts/store/templates/set.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: {{ .Release.Name }}-store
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
              image: example.com/store:1
  charts/shop/Chart.yaml: |
    apiVersion: v2
    name: shop
    version: 1.0.0
    dependencies:
      - name: store
        version: 1.x.x
        repository: oci://registry.example.com/charts
  charts/shop/Chart.lock: |
    dependencies:
      - name: store
        version: 1.0.0
        repository: oci://registry.example.com/charts
    digest: sha256:6f349d42fbcc9f891290c10e10cfbcb3f51128f9634cf65677c65b9d2fef285a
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
    version: 1.0.1
    dependencies:
      - name: store
        version: 1.x.x
        repository: oci://registry.example.com/charts
  charts/shop/Chart.lock: |
    dependencies:
      - name: store
        version: 1.1.0
        repository: oci://registry.example.com/charts
    digest: sha256:2ecabb25d69c45c5c93fe0975745dbdc5b128c0d6b017a1c955ce7e4e14ddfc9
    generated: '2024-01-01T00:00:00Z'
