summary: After a release branch is cut, main goes from one development placeholder to the next. A value was dropped by an earlier change. This one ships nothing.
expect: clean
count: 0
passes: true
bump: none
evidence: "model-labelled: the tool itself takes the placeholder as no bump, so the change can't also be the one that sets the version that ships."
source: apache/flink-kubernetes-operator 775b577e672a
released:
  - tag: v1.4.0
    files:
      charts/kiln/Chart.yaml: |
        apiVersion: v2
        name: kiln
        version: 1.4.0
      charts/kiln/values.yaml: |
        heat: 900
        vent: open
      charts/kiln/templates/settings.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: kiln
        data:
          heat: {{ .Values.heat | quote }}
          vent: {{ .Values.vent | quote }}
base:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.5-SNAPSHOT
  charts/kiln/values.yaml: |
    heat: 900
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: kiln
    data:
      heat: {{ .Values.heat | quote }}
head:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.6-SNAPSHOT
