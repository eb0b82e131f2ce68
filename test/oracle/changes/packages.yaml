# A chart and a kustomization that install. Every file with a mapping as its content is mutated.
chart:
  Chart.yaml:
    apiVersion: v2
    name: widget
    version: 1.0.0
    appVersion: "1.0"
    type: application
    kubeVersion: ">=1.25.0-0"
    deprecated: false
    keywords: [a]
    maintainers: [{ name: Widget maintainers, email: widget@example.com }]
    annotations: { category: storage }
    dependencies:
      - {
          name: store,
          alias: cache,
          version: ^1.0.0,
          condition: cache.enabled,
          tags: [data],
          import-values: [{ child: shared, parent: imported }],
        }
      - { name: queue, version: 2.0.0, condition: queue.enabled, import-values: [limits] }
  values.yaml:
    replicas: 1
    mode: fast
    endpoint: https://example.com
    labels: { tier: control }
    claim: { enabled: true, size: 1Gi }
    cache: { enabled: true, size: 2Gi }
    queue: { enabled: true }
    tags: { data: true }
    global: { region: north }
  values.schema.json:
    $schema: http://json-schema.org/draft-07/schema#
    type: object
    required: [replicas]
    properties:
      replicas: { type: integer, minimum: 0, maximum: 100, description: Pods }
      mode: { enum: [fast, safe], pattern: "^[a-z]+$" }
      endpoint: { $ref: "#/definitions/address", maxLength: 101 }
      labels: { type: object, additionalProperties: { type: string }, minProperties: 1 }
      claim: { properties: { enabled: { const: true }, size: { type: [string] } }, additionalProperties: false }
    definitions: { address: { type: string, format: uri } }
  templates/settings.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}-{{ .Chart.Name }}
      labels: {{ toJson .Values.labels }}
    data:
      mode: {{ required "give a mode" .Values.mode | quote }}
      port: {{ .Values.imported.port | quote }}
      most: {{ .Values.most | default 1 | quote }}
      region: {{ .Values.global.region | quote }}
  templates/claim.yaml: |
    {{- if .Values.claim.enabled }}
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: {{ .Values.claim.size }}}}}
    {{- end }}
  charts/store/Chart.yaml: { apiVersion: v2, name: store, version: 1.2.0 }
  charts/store/values.yaml: { size: 1Gi, shared: { port: 80 } }
  charts/store/templates/claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: {{ .Chart.Name }}}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: {{ .Values.size }}}}}
  charts/queue/Chart.yaml: { apiVersion: v2, name: queue, version: 2.0.0 }
  charts/queue/values.yaml: "exports: {limits: {most: 5}}\n"
hooks:
  Chart.yaml: "{apiVersion: v2, name: widget, version: 1.0.0}\n"
  templates/account.yaml:
    apiVersion: v1
    kind: ServiceAccount
    metadata: { name: migrate, annotations: { helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-weight: "-1" } }
  templates/claim.yaml:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      {
        name: data,
        annotations:
          { helm.sh/hook: pre-install, helm.sh/hook-weight: "-1", helm.sh/hook-delete-policy: before-hook-creation },
      }
    spec: &claim { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
  templates/logs.yaml:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: { name: logs, annotations: { note: a } }
    spec: *claim
  templates/job.yaml:
    apiVersion: batch/v1
    kind: Job
    metadata:
      {
        name: migrate,
        annotations:
          {
            helm.sh/hook: "pre-install,pre-upgrade",
            helm.sh/hook-weight: "0",
            helm.sh/hook-delete-policy: before-hook-creation,
          },
      }
    spec:
      { template: { spec: { serviceAccountName: migrate, restartPolicy: Never, containers: [{ name: a, image: a }] } } }
kustomization:
  kustomization.yaml:
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    namespace: default
    namePrefix: widget-
    nameSuffix: -a
    resources: [base, service.yaml]
    components: [verbose]
    commonLabels: { app: widget }
    commonAnnotations: { note: a }
    labels: [{ pairs: { tier: control }, includeTemplates: true, includeSelectors: false }]
    images: [{ name: manager, newName: example.com/manager, newTag: v1 }]
    replicas: [{ name: manager, count: 2 }]
    generatorOptions: { disableNameSuffixHash: false, labels: { made: here } }
    configMapGenerator:
      [{ name: settings, behavior: merge, literals: [LEVEL=1], files: [notes=notes.txt], envs: [a.env] }]
    secretGenerator: [{ name: token, type: Opaque, literals: [token=a], options: { immutable: true } }]
    patches:
      - { path: patch.yaml, target: { kind: Deployment, name: manager, labelSelector: role=manager } }
      - {
          patch: '[{"op": "add", "path": "/spec/minReadySeconds", "value": 1}]',
          target: { group: apps, version: v1, kind: Deployment },
        }
    patchesStrategicMerge: [patch.yaml]
    patchesJson6902: [{ path: operations.yaml, target: { version: v1, kind: Service, name: web } }]
    replacements:
      - source: { kind: Service, name: web, fieldPath: metadata.name, options: { delimiter: "-", index: 1 } }
        targets:
          [
            {
              select: { kind: Deployment },
              reject: [{ name: other }],
              fieldPaths: [metadata.annotations.service],
              options: { create: true },
            },
          ]
    vars:
      [{ name: SERVICE, objref: { apiVersion: v1, kind: Service, name: web }, fieldref: { fieldpath: metadata.name } }]
    sortOptions: { order: fifo }
    buildMetadata: [managedByLabel]
  base/kustomization.yaml: { resources: [manager.yaml], configMapGenerator: [{ name: settings, literals: [MODE=a] }] }
  base/manager.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: manager, labels: {role: manager}}
    spec:
      selector: {matchLabels: {role: manager}}
      template:
        metadata: {labels: {role: manager}}
        spec: {containers: [{name: manager, image: manager, args: [$(SERVICE)], envFrom: [{configMapRef: {name: settings}}]}]}
  verbose/kustomization.yaml:
    { apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, commonAnnotations: { verbose: "yes" } }
  service.yaml: { apiVersion: v1, kind: Service, metadata: { name: web }, spec: { ports: [{ port: 80 }] } }
  patch.yaml: { apiVersion: apps/v1, kind: Deployment, metadata: { name: manager }, spec: { revisionHistoryLimit: 2 } }
  operations.yaml: [{ op: replace, path: /spec/ports/0/port, value: 81 }]
  notes.txt: "a\n"
  a.env: "A=1\n"
