summary: The deploy plan gains a phase, which is fatal to an upgrade before KUDO 0.18.1.
expect: warning
mentions:
  - prepare
count: 1
passes: true
bump: patch
evidence: model-labelled by docs/verdicts.md
source: kudobuilder/kudo#1754
base:
  widget/operator.yaml: |
    apiVersion: kudo.dev/v1beta1
    name: widget
    operatorVersion: 1.0.0
    kudoVersion: 0.17.0
    kubernetesVersion: 1.16.0
    tasks:
      - {name: app, kind: Dummy, spec: {done: true}}
    plans:
      deploy:
        strategy: serial
        phases:
          - name: main
            strategy: serial
            steps:
              - {name: all, tasks: [app]}
  widget/params.yaml: |
    apiVersion: kudo.dev/v1beta1
    parameters: []
head:
  widget/operator.yaml: |
    apiVersion: kudo.dev/v1beta1
    name: widget
    operatorVersion: 1.1.0
    kudoVersion: 0.17.0
    kubernetesVersion: 1.16.0
    tasks:
      - {name: app, kind: Dummy, spec: {done: true}}
    plans:
      deploy:
        strategy: serial
        phases:
          - name: prepare
            strategy: serial
            steps:
              - {name: all, tasks: [app]}
          - name: main
            strategy: serial
            steps:
              - {name: all, tasks: [app]}
