# Each kind twice or more, alike in nothing that can differ. Fields move between the first and each of the others.
apps/v1 Deployment deployments:
  - spec:
      {
        selector: &one { matchLabels: { app: a } },
        template: &pod { metadata: { labels: { app: a, tier: b } }, spec: { containers: [{ name: main, image: a }] } },
      }
  - spec:
      {
        replicas: 3,
        minReadySeconds: 4,
        revisionHistoryLimit: 2,
        paused: true,
        progressDeadlineSeconds: 99,
        selector: &two { matchLabels: { tier: b } },
        template:
          &otherPod {
            metadata: { labels: { app: a, tier: b, more: c } },
            spec: { containers: [{ name: main, image: b }], nodeSelector: { zone: a } },
          },
      }
apps/v1 DaemonSet daemonsets:
  - spec: { selector: *one, template: *pod }
  - spec: { selector: *two, template: *otherPod, minReadySeconds: 4, revisionHistoryLimit: 2 }
apps/v1 ReplicaSet replicasets:
  - spec: { selector: *one, template: *pod }
  - spec: { selector: *two, template: *otherPod, replicas: 3, minReadySeconds: 4 }
apps/v1 StatefulSet statefulsets:
  - spec:
      {
        selector: *one,
        template: *pod,
        serviceName: a,
        volumeClaimTemplates:
          [
            {
              metadata: { name: data },
              spec: &claim { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } },
            },
          ],
      }
  - spec:
      {
        selector: *two,
        template: *otherPod,
        serviceName: b,
        replicas: 3,
        podManagementPolicy: Parallel,
        minReadySeconds: 4,
        revisionHistoryLimit: 2,
        ordinals: { start: 1 },
        persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete },
        volumeClaimTemplates: [{ metadata: { name: data, labels: { a: b } }, spec: *claim }],
      }
  - spec:
      {
        selector: *one,
        template: *pod,
        serviceName: a,
        podManagementPolicy: OrderedReady,
        volumeClaimTemplates:
          [
            {
              apiVersion: v1,
              kind: PersistentVolumeClaim,
              metadata: { name: data },
              spec:
                { accessModes: [ReadWriteOnce], volumeMode: Filesystem, resources: { requests: { storage: 1024Mi } } },
            },
          ],
      }
batch/v1 Job jobs:
  - spec: { completions: 2, template: &task { spec: { restartPolicy: Never, containers: [{ name: main, image: a }] } } }
  - spec:
      {
        completions: 3,
        parallelism: 2,
        backoffLimit: 1,
        activeDeadlineSeconds: 9,
        ttlSecondsAfterFinished: 900000,
        completionMode: Indexed,
        backoffLimitPerIndex: 1,
        managedBy: example.com/a,
        successPolicy: { rules: [{ succeededCount: 1 }] },
        podFailurePolicy: { rules: [{ action: FailJob, onExitCodes: { operator: In, values: [1] } }] },
        template:
          &otherTask {
            spec: { restartPolicy: Never, nodeSelector: { zone: a }, containers: [{ name: main, image: b }] },
          },
      }
batch/v1 Job jobs suspended:
  - spec:
      {
        suspend: true,
        manualSelector: true,
        selector: *one,
        template:
          {
            metadata: { labels: { app: a, tier: b } },
            spec: { restartPolicy: Never, containers: [{ name: main, image: a }] },
          },
      }
  - spec:
      {
        suspend: true,
        manualSelector: true,
        selector: *two,
        template:
          {
            metadata: { labels: { app: a, tier: b, more: c } },
            spec: { restartPolicy: Never, nodeSelector: { zone: a }, containers: [{ name: main, image: b }] },
          },
      }
v1 Pod pods:
  - spec: { containers: [{ name: main, image: a }] }
  - spec:
      {
        containers: [{ name: main, image: b }],
        hostname: b,
        restartPolicy: Never,
        dnsPolicy: ClusterFirst,
        nodeSelector: { zone: a },
      }
v1 Service services:
  - spec: { selector: { app: a }, ports: [{ port: 80 }], clusterIP: 10.0.0.20 }
  - spec:
      {
        selector: { app: b },
        ports: [{ port: 81 }],
        clusterIP: None,
        sessionAffinity: ClientIP,
        publishNotReadyAddresses: true,
      }
v1 Service services addressed:
  - spec: { ports: [{ port: 80 }], clusterIP: 10.0.0.21, clusterIPs: [10.0.0.21] }
  - spec: { ports: [{ port: 80 }], clusterIP: 10.0.0.22, clusterIPs: [10.0.0.22] }
v1 Service services dual:
  - spec: { ports: [{ port: 80 }], ipFamilyPolicy: RequireDualStack, ipFamilies: [IPv4, IPv6] }
  - spec: { ports: [{ port: 80 }], ipFamilyPolicy: PreferDualStack, ipFamilies: [IPv6, IPv4] }
v1 Service services balanced:
  - spec:
      {
        type: LoadBalancer,
        ports: [{ port: 80 }],
        loadBalancerClass: example.com/a,
        externalTrafficPolicy: Local,
        healthCheckNodePort: 30010,
      }
  - spec:
      {
        type: LoadBalancer,
        ports: [{ port: 80 }],
        loadBalancerClass: example.com/b,
        externalTrafficPolicy: Local,
        healthCheckNodePort: 30011,
        loadBalancerSourceRanges: [192.0.2.0/24],
      }
v1 PersistentVolumeClaim persistentvolumeclaims:
  - spec:
      { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } }, storageClassName: a, volumeName: a }
  - spec:
      {
        accessModes: [ReadWriteMany],
        resources: { requests: { storage: 1024Mi } },
        storageClassName: b,
        volumeName: b,
        volumeMode: Block,
        selector: *one,
        dataSource: { kind: PersistentVolumeClaim, name: b },
      }
  - spec:
      {
        accessModes: [ReadWriteOnce],
        resources: { requests: { storage: 1Gi } },
        volumeMode: Filesystem,
        dataSourceRef: { apiGroup: example.com, kind: Source, name: c },
      }
v1 PersistentVolume persistentvolumes cluster:
  - spec:
      {
        capacity: { storage: 1Gi },
        accessModes: [ReadWriteOnce],
        local: { path: /a },
        nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [{ key: a, operator: Exists }] }] } },
      }
  - spec:
      {
        capacity: { storage: 2Gi },
        accessModes: [ReadWriteMany],
        local: { path: /b },
        volumeMode: Block,
        storageClassName: b,
        persistentVolumeReclaimPolicy: Delete,
        nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [{ key: b, operator: Exists }] }] } },
      }
storage.k8s.io/v1 StorageClass storageclasses cluster:
  - { provisioner: example.com/a }
  - {
      provisioner: example.com/b,
      parameters: { a: b },
      reclaimPolicy: Retain,
      volumeBindingMode: WaitForFirstConsumer,
      allowVolumeExpansion: true,
      mountOptions: [ro],
    }
  - { provisioner: example.com/a, reclaimPolicy: Delete, volumeBindingMode: Immediate }
storage.k8s.io/v1 VolumeAttributesClass volumeattributesclasses cluster:
  - { driverName: a.example.com, parameters: { a: a } }
  - { driverName: b.example.com, parameters: { a: b } }
storage.k8s.io/v1 CSIStorageCapacity csistoragecapacities:
  - { storageClassName: a, nodeTopology: *one }
  - { storageClassName: b, nodeTopology: *two, capacity: 1Gi }
storage.k8s.io/v1 CSIDriver csidrivers cluster:
  - spec: { attachRequired: true }
  - spec:
      {
        attachRequired: false,
        volumeLifecycleModes: [Ephemeral],
        podInfoOnMount: true,
        fsGroupPolicy: File,
        storageCapacity: true,
        requiresRepublish: true,
        seLinuxMount: true,
      }
storage.k8s.io/v1 VolumeAttachment volumeattachments cluster:
  - spec: { attacher: a.example.com, nodeName: a, source: { persistentVolumeName: a } }
  - spec: { attacher: b.example.com, nodeName: b, source: { persistentVolumeName: b } }
resource.k8s.io/v1 ResourceClaim resourceclaims:
  - spec: &devices { devices: { requests: [{ name: a, exactly: { deviceClassName: a } }] } }
  - spec: &otherDevices { devices: { requests: [{ name: b, exactly: { deviceClassName: a } }] } }
resource.k8s.io/v1 ResourceClaimTemplate resourceclaimtemplates:
  - spec: { spec: *devices }
  - spec: { spec: *otherDevices }
scheduling.k8s.io/v1 PriorityClass priorityclasses cluster:
  - { value: 1 }
  - { value: 2, preemptionPolicy: Never, description: b }
networking.k8s.io/v1 IngressClass ingressclasses cluster:
  - spec: { controller: example.com/a }
  - spec: { controller: example.com/b, parameters: { kind: B, name: b } }
node.k8s.io/v1 RuntimeClass runtimeclasses cluster:
  - { handler: a }
  - { handler: b, scheduling: { nodeSelector: { zone: a } } }
v1 Secret secrets:
  - { data: { a: YQ== } }
  - { data: { a: Yg== }, type: example.com/b, immutable: true }
  - { data: { a: YQ== }, type: Opaque }
v1 ConfigMap configmaps:
  - { data: { a: a }, immutable: true }
  - { data: { a: b }, binaryData: { b: Yg== }, immutable: false }
rbac.authorization.k8s.io/v1 RoleBinding rolebindings:
  - { roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: a } }
  - { roleRef: { kind: ClusterRole, name: b }, subjects: [{ kind: ServiceAccount, name: b }] }
rbac.authorization.k8s.io/v1 ClusterRoleBinding clusterrolebindings cluster:
  - { roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: a } }
  - { roleRef: { kind: ClusterRole, name: b }, subjects: [{ kind: User, name: b }] }
v1 ResourceQuota resourcequotas:
  - spec: { hard: { pods: "100" }, scopes: [BestEffort, Terminating] }
  - spec: { hard: { pods: "200" }, scopes: [Terminating] }
  - spec: { hard: { pods: "100" }, scopes: [Terminating, BestEffort] }
discovery.k8s.io/v1 EndpointSlice endpointslices:
  - { addressType: IPv4, endpoints: [] }
  - { addressType: IPv6, endpoints: [], ports: [{ port: 80 }] }
apps/v1 ControllerRevision controllerrevisions:
  - { revision: 1, data: { a: a } }
  - { revision: 2, data: { a: b } }
networking.k8s.io/v1 ServiceCIDR servicecidrs cluster:
  - spec: { cidrs: [10.9.0.0/24] }
  - spec: { cidrs: [10.8.0.0/24] }
networking.k8s.io/v1 IPAddress ipaddresses cluster:
  - spec: { parentRef: { resource: services, name: a } }
  - spec: { parentRef: { resource: services, name: b } }
