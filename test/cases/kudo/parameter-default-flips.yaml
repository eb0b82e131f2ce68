summary: Parameter default changed.
expect: breaking
mentions:
  - MODE
count: 1
passes: false
bump: major
evidence: model-labelled by docs/verdicts.md and facts/kudo.md
baseTag: v1.2.0
base:
  repository/queue/operator/operator.yaml: |
    apiVersion: kudo.dev/v1beta1
    name: queue
    operatorVersion: 1.2.0
    appVersion: 2.5.0
    kudoVersion: 0.17.0
    kubernetesVersion: 1.16.0
    tasks:
    - name: app
      kind: Apply
      spec:
        resources:
        - config.yaml
    plans:
      deploy:
        strategy: serial
        phases:
        - name: main
          strategy: serial
          steps:
          - name: all
            tasks:
            - app
      backup:
        strategy: serial
        phases:
        - name: main
          strategy: serial
          steps:
          - name: all
            tasks:
            - app
  repository/queue/operator/params.yaml: |
    apiVersion: kudo.dev/v1beta1
    parameters:
    - name: NODES
      type: integer
      default: 3
    - name: MODE
      default: safe
      enum:
      - safe
      - fast
    - name: LABEL
      required: false
  repository/queue/operator/templates/config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Name }}-config
    data:
      nodes: "{{ .Params.NODES }}"
      mode: {{ .Params.MODE }}
head:
  repository/queue/operator/operator.yaml: |
    apiVersion: kudo.dev/v1beta1
    name: queue
    operatorVersion: 1.3.0
    appVersion: 2.5.0
    kudoVersion: 0.17.0
    kubernetesVersion: 1.16.0
    tasks:
    - name: app
      kind: Apply
      spec:
        resources:
        - config.yaml
    plans:
      deploy:
        strategy: serial
        phases:
        - name: main
          strategy: serial
          steps:
          - name: all
            tasks:
            - app
      backup:
        strategy: serial
        phases:
        - name: main
          strategy: serial
          steps:
          - name: all
            tasks:
            - app
  repository/queue/operator/params.yaml: |
    apiVersion: kudo.dev/v1beta1
    parameters:
    - name: NODES
      type: integer
      default: 3
    - name: MODE
      default: fast
      enum:
      - safe
      - fast
    - name: LABEL
      required: false
