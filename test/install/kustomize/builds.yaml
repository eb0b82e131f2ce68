# Kustomizations, and what kustomize builds from each. The oracle tests check these against kustomize.
- name: names, their references and a generator's hash
  files:
    a.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: manager, namespace: system}
      spec:
        selector: {matchLabels: {app: a}}
        template:
          metadata: {labels: {app: a}}
          spec:
            serviceAccountName: manager
            containers:
              - {name: main, image: controller, args: [$(SERVICE)], ports: [{containerPort: 9443, protocol: TCP}], envFrom: [{configMapRef: {name: settings}}]}
      ---
      {apiVersion: v1, kind: ServiceAccount, metadata: {name: manager, namespace: system}}
      ---
      {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: b}, roleRef: {kind: ClusterRole, name: view}, subjects: [{kind: ServiceAccount, name: manager, namespace: system}]}
    kustomization.yaml: |
      resources: [a.yaml]
      namePrefix: widget-
      namespace: widgets
      configMapGenerator: [{name: settings, namespace: system, literals: [a=1]}]
  gives: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: widget-manager
      namespace: widgets
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: widget-b
    roleRef:
      kind: ClusterRole
      name: view
    subjects:
    - kind: ServiceAccount
      name: widget-manager
      namespace: widgets
    ---
    apiVersion: v1
    data:
      a: "1"
    kind: ConfigMap
    metadata:
      name: widget-settings-h29d89cmmt
      namespace: widgets
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: widget-manager
      namespace: widgets
    spec:
      selector:
        matchLabels:
          app: a
      template:
        metadata:
          labels:
            app: a
        spec:
          containers:
          - args:
            - $(SERVICE)
            envFrom:
            - configMapRef:
                name: widget-settings-h29d89cmmt
            image: controller
            name: main
            ports:
            - containerPort: 9443
              protocol: TCP
          serviceAccountName: widget-manager
- name: images, replicas, vars and replacements
  files:
    a.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: manager, namespace: system}
      spec:
        selector: {matchLabels: {app: a}}
        template:
          metadata: {labels: {app: a}}
          spec:
            serviceAccountName: manager
            containers:
              - {name: main, image: controller, args: [$(SERVICE)], ports: [{containerPort: 9443, protocol: TCP}], envFrom: [{configMapRef: {name: settings}}]}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: webhook, namespace: system}, spec: {selector: {app: a}}}
    kustomization.yaml: |
      resources: [a.yaml]
      nameSuffix: -x
      images: [{name: controller, newName: example.com/widget, newTag: "1.0"}]
      replicas: [{name: manager, count: 2}]
      vars: [{name: SERVICE, objref: {apiVersion: v1, kind: Service, name: webhook}}]
      replacements:
        - source: {kind: Service, fieldPath: metadata.name}
          targets: [{select: {kind: Deployment}, fieldPaths: [metadata.annotations.service], options: {create: true}}]
  gives: |
    apiVersion: v1
    kind: Service
    metadata:
      name: webhook-x
      namespace: system
    spec:
      selector:
        app: a
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        service: webhook-x
      name: manager-x
      namespace: system
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: a
      template:
        metadata:
          labels:
            app: a
        spec:
          containers:
          - args:
            - webhook-x
            envFrom:
            - configMapRef:
                name: settings
            image: example.com/widget:1.0
            name: main
            ports:
            - containerPort: 9443
              protocol: TCP
          serviceAccountName: manager
- name: a built-in transformer with field specs, and a patch of any name by namespace
  files:
    a.yaml: |
      {apiVersion: v1, kind: Service, metadata: {name: webhook, namespace: system}, spec: {selector: {app: a}}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: webhook, namespace: other}, spec: {selector: {app: a}}}
    labels.yaml: |
      {apiVersion: builtin, kind: LabelTransformer, metadata: {name: l}, labels: {tier: b}, fieldSpecs: [{kind: Service, path: spec/selector, create: true}]}
    type.patch: |
      [{"op": "add", "path": "/spec/type", "value": "NodePort"}]
    kustomization.yaml: |
      resources: [a.yaml]
      transformers: [labels.yaml]
      patches: [{path: type.patch, target: {kind: Service, namespace: other}}]
  gives: |
    apiVersion: v1
    kind: Service
    metadata:
      name: webhook
      namespace: other
    spec:
      selector:
        app: a
        tier: b
      type: NodePort
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: webhook
      namespace: system
    spec:
      selector:
        app: a
        tier: b
- name: a port that is patched without its protocol stays as it is
  files:
    a.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: manager, namespace: system}
      spec:
        selector: {matchLabels: {app: a}}
        template:
          metadata: {labels: {app: a}}
          spec:
            serviceAccountName: manager
            containers:
              - {name: main, image: controller, args: [$(SERVICE)], ports: [{containerPort: 9443, protocol: TCP}], envFrom: [{configMapRef: {name: settings}}]}
    kustomization.yaml: |
      resources: [a.yaml]
      patches:
        - patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: manager, namespace: system}, spec: {template: {spec: {containers: [{name: main, ports: [{containerPort: 9443, $patch: delete}]}]}}}}'
        - patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: manager, namespace: system}, spec: {template: {spec: {containers: [{name: main, ports: [{containerPort: 9443, name: b}]}]}}}}'
  gives: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: manager
      namespace: system
    spec:
      selector:
        matchLabels:
          app: a
      template:
        metadata:
          labels:
            app: a
        spec:
          containers:
          - args:
            - $(SERVICE)
            envFrom:
            - configMapRef:
                name: settings
            image: controller
            name: main
            ports:
            - containerPort: 9443
              protocol: TCP
          serviceAccountName: manager
- name: an empty annotation and a folded string
  files:
    a.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: a
        annotations:
          created:
      data:
        folded: >
          {
            "a": 1
          }
        kept: |
          {
            "a": 1
          }
    kustomization.yaml: |
      resources: [a.yaml]
  gives: |
    apiVersion: v1
    data:
      folded: |
        {

          "a": 1
        }
      kept: |
        {
          "a": 1
        }
    kind: ConfigMap
    metadata:
      annotations:
        created: ""
      name: a
- name: any merge patch leaves one item for each key
  files:
    a.yaml: |
      apiVersion: v1
      kind: Pod
      metadata: {name: a}
      spec: {containers: [{name: main, env: [{name: A, value: first}, {name: B}, {name: A, value: last}]}]}
    kustomization.yaml: |
      resources: [a.yaml]
      patches: [{patch: '{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}}}'}]
  gives: |
    apiVersion: v1
    kind: Pod
    metadata:
      labels:
        a: b
      name: a
    spec:
      containers:
      - env:
        - name: A
          value: last
        - name: B
        name: main
- name: a merge patch gives its target no former name
  files:
    base/a.yaml: |
      {apiVersion: v1, kind: Service, metadata: {name: a, namespace: system}}
    base/kustomization.yaml: |
      resources: [a.yaml]
      namespace: widgets
      namePrefix: x-
    hook.yaml: |
      {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: b}, webhooks: [{name: c, clientConfig: {service: {name: x-a, namespace: system}}}]}
    kustomization.yaml: |
      resources: [base, hook.yaml]
      patches: [{patch: '{apiVersion: v1, kind: Service, metadata: {name: a, namespace: system, labels: {a: b}}}'}]
  gives: |
    apiVersion: v1
    kind: Service
    metadata:
      labels:
        a: b
      name: x-a
      namespace: widgets
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata:
      name: b
    webhooks:
    - clientConfig:
        service:
          name: x-a
          namespace: system
      name: c

- name: a patch that replaces a mapping keeps none of its old keys
  files:
    a.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {old: a}}"
    patch.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {$patch: replace, new: b}}"
    kustomization.yaml: "{resources: [a.yaml], patches: [{path: patch.yaml}]}"
  gives: |
    apiVersion: v1
    data:
      new: b
    kind: ConfigMap
    metadata:
      name: a

- name: a negative index counts from the end
  files:
    kustomization.yaml: |
      resources: [a.yaml]
      patches:
        - target: {kind: Widget}
          patch: |
            - {op: replace, path: /sizes/-1/is, value: 3}
            - {op: add, path: /sizes/-1, value: last}
            - {op: add, path: /sizes/-2, value: between}
            - {op: remove, path: /sizes/-4}
    a.yaml: |
      {apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, sizes: [{is: 1}, {is: 2}]}
  gives: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: a
    sizes:
    - is: 3
    - between
    - last
- name: a patch with no operations
  files:
    kustomization.yaml: |
      resources: [a.yaml]
      patches: [{path: none.json, target: {kind: ConfigMap}}, {patch: '[]'}]
      transformers: [transformer.yaml]
    transformer.yaml: |
      {apiVersion: builtin, kind: PatchTransformer, metadata: {name: none}, path: none.json, target: {kind: ConfigMap}}
    none.json: |
      []
    a.yaml: |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
  gives: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: a
