# One valid object of each kind that operators ship, with most of the fields that they use.
- apiVersion: apps/v1
  kind: Deployment
  metadata: { name: manager, labels: { app: a }, annotations: { example.com/note: a } }
  spec:
    replicas: 2
    minReadySeconds: 5
    progressDeadlineSeconds: 60
    revisionHistoryLimit: 3
    strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }
    selector: { matchLabels: { app: a }, matchExpressions: [{ key: tier, operator: In, values: [control] }] }
    template:
      metadata: { labels: { app: a, tier: control }, annotations: { note: a } }
      spec:
        serviceAccountName: manager
        terminationGracePeriodSeconds: 10
        initContainers:
          - { name: setup, image: a, command: [a] }
          - { name: proxy, image: a, restartPolicy: Always, readinessProbe: { grpc: { port: 9000 } } }
        containers:
          - name: manager
            image: example.com/a:1
            imagePullPolicy: IfNotPresent
            args: [--a]
            terminationMessagePolicy: FallbackToLogsOnError
            ports: [{ name: web, containerPort: 8080, protocol: TCP }, { name: metrics, containerPort: 8443 }]
            env:
              - { name: A, value: a }
              - { name: POD, valueFrom: { fieldRef: { apiVersion: v1, fieldPath: metadata.name } } }
              - { name: MEMORY, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: 1Mi } } }
              - { name: TOKEN, valueFrom: { secretKeyRef: { name: token, key: token, optional: true } } }
              - { name: MODE, valueFrom: { configMapKeyRef: { name: settings, key: mode } } }
            envFrom: [{ prefix: A_, configMapRef: { name: settings } }, { secretRef: { name: token } }]
            resources: { requests: { cpu: 100m, memory: 64Mi }, limits: { cpu: "1", memory: 128Mi } }
            livenessProbe:
              {
                httpGet: { path: /a, port: web, scheme: HTTP, httpHeaders: [{ name: A, value: a }] },
                periodSeconds: 5,
                successThreshold: 1,
              }
            readinessProbe: { tcpSocket: { port: 8080 }, initialDelaySeconds: 1, failureThreshold: 2 }
            startupProbe: { exec: { command: [a] }, timeoutSeconds: 2 }
            lifecycle: { preStop: { sleep: { seconds: 5 } }, postStart: { exec: { command: [a] } } }
            securityContext:
              allowPrivilegeEscalation: false
              runAsUser: 1000
              capabilities: { drop: [ALL] }
              seccompProfile: { type: RuntimeDefault }
- apiVersion: apps/v1
  kind: Deployment
  metadata: { name: placed }
  spec:
    selector: { matchLabels: { app: a } }
    template:
      metadata: { labels: { app: a } }
      spec:
        containers: [{ name: manager, image: a }]
        priorityClassName: high
        nodeSelector: { kubernetes.io/os: linux }
        imagePullSecrets: [{ name: registry }]
        hostAliases: [{ ip: 192.0.2.1, hostnames: [a.example.com] }]
        dnsPolicy: ClusterFirst
        dnsConfig: { nameservers: [192.0.2.2], searches: [example.com], options: [{ name: ndots, value: "2" }] }
        securityContext:
          runAsNonRoot: true
          fsGroup: 2000
          fsGroupChangePolicy: OnRootMismatch
          supplementalGroups: [3]
          sysctls: [{ name: net.core.somaxconn, value: "1024" }]
          seccompProfile: { type: Localhost, localhostProfile: a.json }
        tolerations:
          - { key: a, operator: Equal, value: b, effect: NoSchedule }
          - { operator: Exists, effect: NoExecute, tolerationSeconds: 30 }
        topologySpreadConstraints:
          - {
              maxSkew: 1,
              topologyKey: zone,
              whenUnsatisfiable: DoNotSchedule,
              labelSelector: { matchLabels: { app: a } },
            }
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms: [{ matchExpressions: [{ key: arch, operator: In, values: [amd64] }] }]
            preferredDuringSchedulingIgnoredDuringExecution:
              - { weight: 1, preference: { matchExpressions: [{ key: control, operator: Exists }] } }
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - {
                  weight: 100,
                  podAffinityTerm: { topologyKey: host, namespaces: [a], labelSelector: { matchLabels: { app: a } } },
                }
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: { name: agent }
  spec:
    selector: { matchLabels: { app: a } }
    updateStrategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 10% } }
    template:
      metadata: { labels: { app: a } }
      spec:
        hostNetwork: true
        containers:
          - name: agent
            image: a
            ports: [{ containerPort: 9100, hostPort: 9100 }]
            securityContext: { privileged: true }
            volumeMounts:
              - { name: host, mountPath: /host, mountPropagation: Bidirectional }
              - { name: settings, mountPath: /etc/a, subPath: a, readOnly: true }
        volumes:
          - { name: host, hostPath: { path: /var/lib, type: Directory } }
          - { name: settings, configMap: { name: settings, defaultMode: 420, items: [{ key: a, path: a, mode: 256 }] } }
          - { name: certificate, secret: { secretName: certificate, optional: true } }
          - { name: scratch, emptyDir: { medium: Memory, sizeLimit: 1Gi } }
          - { name: data, persistentVolumeClaim: { claimName: data } }
          - { name: vault, csi: { driver: a.example.com, volumeAttributes: { a: b } } }
          - name: identity
            projected:
              sources:
                - serviceAccountToken: { path: token, expirationSeconds: 3600, audience: a }
                - configMap: { name: roots, items: [{ key: ca.crt, path: ca.crt }] }
                - downwardAPI: { items: [{ path: namespace, fieldRef: { fieldPath: metadata.namespace } }] }
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: { name: store }
  spec:
    serviceName: store
    replicas: 3
    podManagementPolicy: Parallel
    persistentVolumeClaimRetentionPolicy: { whenDeleted: Retain, whenScaled: Delete }
    selector: { matchLabels: { app: a } }
    template:
      metadata: { labels: { app: a } }
      spec: { containers: [{ name: store, image: a, volumeMounts: [{ name: data, mountPath: /data }] }] }
    volumeClaimTemplates:
      - metadata: { name: data }
        spec: { accessModes: [ReadWriteOnce], storageClassName: fast, resources: { requests: { storage: 1Gi } } }
- apiVersion: batch/v1
  kind: Job
  metadata: { name: migrate }
  spec:
    backoffLimit: 2
    activeDeadlineSeconds: 60
    template: { spec: { restartPolicy: Never, containers: [{ name: migrate, image: a }] } }
- apiVersion: batch/v1
  kind: CronJob
  metadata: { name: prune }
  spec:
    schedule: "*/5 1 * * MON"
    timeZone: Etc/UTC
    concurrencyPolicy: Forbid
    successfulJobsHistoryLimit: 1
    jobTemplate:
      spec:
        completionMode: Indexed
        completions: 2
        ttlSecondsAfterFinished: 10
        template: { spec: { restartPolicy: OnFailure, containers: [{ name: prune, image: a }] } }
- apiVersion: v1
  kind: Service
  metadata: { name: webhook }
  spec:
    selector: { app: a }
    ports:
      [
        { name: web, port: 443, targetPort: 9443, protocol: TCP, appProtocol: https },
        { name: metrics, port: 80, targetPort: web },
      ]
- apiVersion: v1
  kind: Service
  metadata: { name: peers }
  spec: { clusterIP: None, publishNotReadyAddresses: true, ports: [{ port: 80 }] }
- apiVersion: v1
  kind: Service
  metadata: { name: public }
  spec:
    type: LoadBalancer
    externalTrafficPolicy: Local
    loadBalancerSourceRanges: [192.0.2.0/24]
    sessionAffinity: ClientIP
    sessionAffinityConfig: { clientIP: { timeoutSeconds: 60 } }
    ports: [{ port: 80, nodePort: 30080 }]
- { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { a.yaml: "a: 1" }, binaryData: { b: Yg== } }
- {
    apiVersion: v1,
    kind: Secret,
    metadata: { name: certificate },
    type: kubernetes.io/tls,
    data: { tls.crt: YQ== },
    stringData: { tls.key: a },
  }
- {
    apiVersion: v1,
    kind: ServiceAccount,
    metadata: { name: manager },
    automountServiceAccountToken: false,
    imagePullSecrets: [{ name: a }],
  }
- { apiVersion: v1, kind: Namespace, metadata: { name: workers, labels: { tier: a } } }
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: { name: data }
  spec:
    {
      accessModes: [ReadWriteOnce],
      volumeMode: Filesystem,
      storageClassName: fast,
      resources: { requests: { storage: 1Gi } },
    }
- apiVersion: v1
  kind: ResourceQuota
  metadata: { name: critical }
  spec:
    hard: { pods: "10" }
    scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: In, values: [high] }] }
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: { name: election }
  rules: [{ apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [a], verbs: [get] }]
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: { name: manager }
  rules: [{ apiGroups: [""], resources: [pods], verbs: [get] }, { nonResourceURLs: [/metrics], verbs: [get] }]
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: { name: election }
  roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: election }
  subjects: [{ kind: ServiceAccount, name: manager }]
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: { name: manager }
  roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: manager }
  subjects:
    [
      { kind: ServiceAccount, name: manager, namespace: default },
      { apiGroup: rbac.authorization.k8s.io, kind: Group, name: a },
    ]
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: { name: defaults }
  webhooks:
    - name: default.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      failurePolicy: Fail
      reinvocationPolicy: IfNeeded
      timeoutSeconds: 10
      clientConfig: { service: { name: webhook, namespace: default, path: /mutate, port: 443 } }
      namespaceSelector: { matchExpressions: [{ key: a, operator: NotIn, values: [b] }] }
      matchConditions: [{ name: named, expression: "has(object.metadata.name)" }]
      rules:
        [
          {
            apiGroups: [example.com],
            apiVersions: [v1],
            resources: [widgets],
            operations: [CREATE, UPDATE],
            scope: Namespaced,
          },
        ]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: { name: sizes }
  spec:
    failurePolicy: Fail
    matchConstraints:
      resourceRules: [{ apiGroups: [example.com], apiVersions: [v1], resources: [widgets], operations: [CREATE] }]
    variables: [{ name: size, expression: object.spec.size }]
    validations: [{ expression: object.spec.size < 5, message: too large, reason: Invalid }]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: { name: sizes }
  spec: { policyName: sizes, validationActions: [Deny] }
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: { name: manager }
  spec: { minAvailable: 1, selector: { matchLabels: { app: a } }, unhealthyPodEvictionPolicy: AlwaysAllow }
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: { name: manager }
  spec:
    podSelector: { matchLabels: { app: a } }
    policyTypes: [Ingress, Egress]
    ingress:
      [
        {
          from: [{ namespaceSelector: { matchLabels: { a: b } } }],
          ports: [{ port: 8080, endPort: 8090, protocol: TCP }],
        },
      ]
    egress: [{ to: [{ ipBlock: { cidr: 10.0.0.0/8, except: [10.1.0.0/16] } }], ports: [{ port: dns }] }]
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: { name: console }
  spec:
    ingressClassName: public
    tls: [{ hosts: [a.example.com], secretName: certificate }]
    rules:
      - host: a.example.com
        http: { paths: [{ path: /, pathType: Prefix, backend: { service: { name: console, port: { number: 80 } } } }] }
- {
    apiVersion: networking.k8s.io/v1,
    kind: IngressClass,
    metadata: { name: public },
    spec: { controller: example.com/a },
  }
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: { name: manager }
  spec:
    scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: manager }
    minReplicas: 2
    maxReplicas: 4
    metrics: [{ type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 80 } } }]
    behavior:
      {
        scaleDown:
          {
            stabilizationWindowSeconds: 60,
            selectPolicy: Min,
            policies: [{ type: Pods, value: 1, periodSeconds: 60 }],
          },
      }
- {
    apiVersion: scheduling.k8s.io/v1,
    kind: PriorityClass,
    metadata: { name: high },
    value: 1000,
    preemptionPolicy: Never,
  }
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: { name: fast }
  provisioner: a.example.com
  parameters: { type: ssd }
  reclaimPolicy: Retain
  volumeBindingMode: WaitForFirstConsumer
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata: { name: a.example.com }
  spec: { attachRequired: false, podInfoOnMount: true, fsGroupPolicy: File, volumeLifecycleModes: [Persistent] }
