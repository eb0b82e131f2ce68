summary: A new task has a kind that KUDO doesn't know.
expect: blocker
count: 1
passes: false
bump: patch
mentions:
  - extra
evidence: "model-labelled: kudobuilder/kudo pkg/engine/task/task.go (Build), which pkg/kudoctl/packages/verifier/task/verify_build.go runs on every task"
base:
  operator/operator.yaml: |
    apiVersion: kudo.dev/v1beta1
    name: lantern
    operatorVersion: 1.0.0
    kudoVersion: 0.19.0
    kubernetesVersion: 1.19.0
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
  operator/params.yaml: |
    apiVersion: kudo.dev/v1beta1
    parameters:
      - name: SIZE
        default: "1"
  operator/templates/config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: lantern
    data:
      size: s{{ .Params.SIZE }}
head:
  operator/operator.yaml: |
    apiVersion: kudo.dev/v1beta1
    name: lantern
    operatorVersion: 1.1.0
    kudoVersion: 0.19.0
    kubernetesVersion: 1.19.0
    tasks:
      - name: app
        kind: Apply
        spec:
          resources:
            - config.yaml
      - name: extra
        kind: apply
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
                  - extra
