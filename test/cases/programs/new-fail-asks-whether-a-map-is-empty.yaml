summary: A new fail stops values that rendered before, and its condition is a switch together with empty of a map.
expect: breaking
count: 1
passes: false
bump: major
mentions: [recipes.create]
values: {recipes: {create: true}}
evidence: "helm template --set recipes.create=true renders with the base and fails with the head"
source: NVIDIA/gpu-operator f54bd42108d9
base:
  charts/kiln/Chart.yaml: |
    apiVersion: v2
    name: kiln
    version: 1.0.0
  charts/kiln/values.yaml: |
    recipes:
      create: false
      entries: {}
  charts/kiln/templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: kiln
    data:
      mode: plain
  charts/kiln/templates/recipes.yaml: |
    {{- if and .Values.recipes.create (not (empty .Values.recipes.entries)) }}
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: kiln-recipes
    data: {{ toYaml .Values.recipes.entries | nindent 2 }}
    {{- end }}
head:
  charts/kiln/templates/guards.yaml: |
    {{- if and .Values.recipes.create (empty .Values.recipes.entries) }}
    {{ fail "give at least one recipe" }}
    {{- end }}
