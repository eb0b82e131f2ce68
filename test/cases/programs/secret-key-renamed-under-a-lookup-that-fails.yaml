summary: A Secret's key is renamed, and the chart stops when the installed Secret lacks the new one.
expect: breaking
count: 1
passes: false
bump: major
mentions:
  - access-token
evidence: "helm 4.2 install, then upgrade, on kube-apiserver 1.34: execution error at (lantern/templates/secret.yaml:3:4): the installed Secret has no access-token"
base:
  chart/Chart.yaml: |
    apiVersion: v2
    name: lantern
    version: 1.0.0
  chart/templates/main.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: lantern
    spec:
      selector:
        matchLabels:
          app: lantern
      template:
        metadata:
          labels:
            app: lantern
        spec:
          containers:
            - name: main
              image: example.com/lantern:1.0.0
  chart/templates/secret.yaml: |
    {{- $old := (lookup "v1" "Secret" .Release.Namespace "lantern").data }}
    {{- if and $old (not (hasKey $old "token")) }}
    {{- fail "the installed Secret has no token" }}
    {{- end }}
    apiVersion: v1
    kind: Secret
    metadata:
      name: lantern
    data:
      token: {{ get (default dict $old) "token" | default (randAlphaNum 12 | b64enc) | quote }}
head:
  chart/templates/secret.yaml: |
    {{- $old := (lookup "v1" "Secret" .Release.Namespace "lantern").data }}
    {{- if and $old (not (hasKey $old "access-token")) }}
    {{- fail "the installed Secret has no access-token" }}
    {{- end }}
    apiVersion: v1
    kind: Secret
    metadata:
      name: lantern
    data:
      access-token: {{ get (default dict $old) "access-token" | default (randAlphaNum 12 | b64enc) | quote }}
