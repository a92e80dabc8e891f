# Updates on both sides of each rule. A change is a JSON merge patch, and is tried both ways round.
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web, tier: a}}, spec: {containers: [{name: web, image: "web:1"}], volumes: [{name: v}]}}}}
changes:
- {spec: {selector: {matchLabels: {tier: a}}}}
- {spec: {selector: {matchExpressions: []}}}
- {spec: {strategy: {type: Recreate}}}
- {spec: {template: {spec: {volumes: [{name: v, configMap: {name: c}}]}}}}
- {spec: {template: {spec: {containers: [{name: web, image: "web:1", env: [{name: A, value: a}, {name: A, value: b}]}]}}}}
- {spec: {template: {spec: {containers: [{name: web, image: "web:1", ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]}]}}}}
- {spec: {template: {spec: {containers: [{name: web, image: "web:1", ports: [{containerPort: 53}, {containerPort: 53, protocol: TCP}]}]}}}}
- {spec: {template: {spec: {imagePullSecrets: [{name: a}, {name: a}]}}}}
- {spec: {template: {spec: {imagePullSecrets: [{}]}}}}
- {spec: {template: {spec: {hostAliases: [{ip: 192.0.2.1, hostnames: [a]}, {ip: 192.0.2.1, hostnames: [b]}]}}}}
- {metadata: {finalizers: [example.com/a, example.com/a]}}
- {metadata: {uid: "1234"}}
- {metadata: {generation: 7}}
- {metadata: {deletionGracePeriodSeconds: 3}}
---
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: surge}, spec: {selector: {matchLabels: {app: web}},
  strategy: {rollingUpdate: {maxSurge: 1}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1"}]}}}}
changes:
- {spec: {strategy: {type: Recreate, rollingUpdate: null}}}
---
object: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: logs}, spec: {selector: {matchLabels: {app: logs}},
  template: {metadata: {labels: {app: logs, tier: a}}, spec: {containers: [{name: logs, image: "logs:1"}]}}}}
changes:
- {spec: {selector: {matchLabels: {tier: a}}}}
- {spec: {updateStrategy: {type: OnDelete}}}
---
object: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {serviceName: db, selector: {matchLabels: {app: db}},
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: "db:1"}]}},
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}}
changes:
- {spec: {revisionHistoryLimit: 3}}
- {spec: {revisionHistoryLimit: 10, podManagementPolicy: OrderedReady}}
- {spec: {updateStrategy: {type: OnDelete}}}
- {spec: {ordinals: {start: 2}, minReadySeconds: 3}}
- {spec: {volumeClaimTemplates: [{kind: PersistentVolumeClaim, metadata: {name: data, creationTimestamp: null}, status: {phase: Pending},
    spec: {accessModes: [ReadWriteOnce], volumeMode: Filesystem, resources: {requests: {storage: 1073741824}}}}]}}
- {spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}}]}}
---
object: {apiVersion: v1, kind: ReplicationController, metadata: {name: web},
  spec: {template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1"}]}}}}
changes:
- {spec: {template: {metadata: {labels: {app: shop}}}}}
- {spec: {template: {metadata: {labels: {tier: a}}}}}
- {spec: {selector: {app: shop}, template: {metadata: {labels: {app: shop}}}}}
---
object: {apiVersion: batch/v1, kind: Job, metadata: {name: once},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: "a:1"}]}}}}
changes:
- {spec: {template: {spec: {containers: [{name: a, image: "a:2"}]}}}}
- {spec: {template: {spec: {dnsPolicy: ClusterFirst, securityContext: {}, containers: [{name: a, image: "a:1", imagePullPolicy: IfNotPresent, resources: {}}]}}}}
- {spec: {template: {spec: {containers: [{name: a, image: "a:1", securityContext: {}}]}}}}
- {spec: {template: {spec: {hostPID: false}}}}
- {spec: {template: {spec: {automountServiceAccountToken: false}}}}
- {spec: {template: {spec: {serviceAccountName: a}}}}
- {spec: {template: {spec: {nodeSelector: {a: b}}}}}
- {spec: {template: {metadata: {labels: {a: b}}}}}
- {spec: {template: {metadata: {labels: {}}}}}
- {spec: {template: {metadata: {annotations: {}}}}}
- {spec: {selector: {}}}
- {spec: {completions: 1}}
- {spec: {completions: 2}}
- {spec: {parallelism: 2}}
- {spec: {managedBy: example.com/queue}}
- {spec: {podReplacementPolicy: Failed}}
---
object: {apiVersion: batch/v1, kind: Job, metadata: {name: waiting}, spec: {suspend: true, completionMode: Indexed, completions: 2,
  parallelism: 2, template: {metadata: {labels: {app: a}}, spec: {restartPolicy: Never, containers: [{name: a, image: "a:1"}]}}}}
changes:
- {spec: {completions: 3}}
- {spec: {completions: 3, parallelism: 3}}
- {spec: {backoffLimitPerIndex: 1}}
- {spec: {successPolicy: {rules: [{succeededCount: 1}]}}}
- {spec: {template: {metadata: null}}}
- {spec: {template: {metadata: {annotations: {a: b}}, spec: {nodeSelector: {a: b}, schedulingGates: [{name: a}]}}}}
- {spec: {template: {spec: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {}}]}}}}}}
- {spec: {template: {spec: {affinity: {}}}}}
- {spec: {template: {spec: {affinity: {podAffinity: {}}}}}}
- {spec: {template: {spec: {containers: [{name: a, image: "a:1", resources: {limits: {cpu: 1}}}]}}}}
---
object: {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image: a, resources: {limits: {cpu: 1}}}]}}
changes:
- {spec: {containers: [{name: a, image: "a:2", resources: {limits: {cpu: 1000m}}}]}}
- {spec: {containers: [{name: a, image: a, resources: {limits: {cpu: 1}, requests: {cpu: 1}}}]}}
- {spec: {containers: [{name: a, image: a, resources: {limits: {cpu: 2}}}]}}
- {spec: {activeDeadlineSeconds: 5}}
- {spec: {enableServiceLinks: true}}
- {spec: {tolerations: [{key: a, operator: Exists}]}}
- {spec: {tolerations: [{operator: Exists}]}}
- {spec: {schedulingGates: [{name: a}]}}
- {metadata: {annotations: {container.apparmor.security.beta.kubernetes.io/a: runtime/default}}}
- {metadata: {annotations: {seccomp.security.alpha.kubernetes.io/pod: runtime/default}}}
- {spec: {securityContext: {seccompProfile: {type: RuntimeDefault}}}}
---
object: {apiVersion: v1, kind: Pod, metadata: {name: gated}, spec: {schedulingGates: [{name: a}], nodeSelector: {a: b},
  containers: [{name: a, image: "a:1"}]}}
changes:
- {spec: {nodeSelector: {c: d}}}
- {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}}}}
---
object: {apiVersion: v1, kind: Pod, metadata: {name: apart, labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}],
  affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {}, matchLabelKeys: [app]}]}}}}
changes:
- {spec: {containers: [{name: a, image: "a:2"}]}}
---
object: {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
changes:
- {spec: {clusterIP: None}}
- {spec: {clusterIP: ""}}
- {spec: {clusterIP: 10.0.0.77}}
- {spec: {clusterIP: None, clusterIPs: [None]}}
- {spec: {type: NodePort}}
- {spec: {type: LoadBalancer, loadBalancerClass: example.com/a}}
- {spec: {type: LoadBalancer, externalTrafficPolicy: Local}}
- {spec: {type: ExternalName, externalName: example.com}}
- {spec: {sessionAffinity: ClientIP}}
- {spec: {ipFamilyPolicy: PreferDualStack}}
---
object: {apiVersion: v1, kind: Service, metadata: {name: headless}, spec: {clusterIP: None, ports: [{port: 80}]}}
changes:
- {spec: {clusterIP: null, type: NodePort}}
- {spec: {clusterIP: ""}}
- {spec: {clusterIP: null, type: ExternalName, externalName: example.com}}
---
object: {apiVersion: v1, kind: Service, metadata: {name: outer}, spec: {type: LoadBalancer, externalTrafficPolicy: Local, ports: [{port: 80}]}}
changes:
- {spec: {healthCheckNodePort: 30017}}
- {spec: {externalTrafficPolicy: Cluster}}
- {spec: {loadBalancerClass: example.com/a}}
- {spec: {ports: [{port: 80, nodePort: 30018}]}}
---
object: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data},
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
changes:
- {spec: {resources: {requests: {storage: 2Gi}}}}
- {spec: {resources: {requests: {storage: 1024Mi}}}}
- {spec: {resources: {limits: {storage: 2Gi}}}}
- {spec: {storageClassName: fast}}
- {spec: {storageClassName: ""}}
- {spec: {volumeName: disk}}
- {spec: {volumeAttributesClassName: gold}}
- {spec: {dataSource: {kind: PersistentVolumeClaim, name: a}}}
- {spec: {dataSourceRef: {kind: PersistentVolumeClaim, name: a}}}
- {spec: {dataSourceRef: {apiGroup: example.com, kind: Seed, name: a}}}
- {spec: {dataSource: {apiGroup: example.com, kind: Seed, name: a}}}
- {metadata: {annotations: {volume.beta.kubernetes.io/storage-class: fast}}}
---
object: {apiVersion: v1, kind: PersistentVolume, metadata: {name: disk},
  spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], csi: {driver: example.com, volumeHandle: a}}}
changes:
- {spec: {capacity: {storage: 2Gi}, storageClassName: a, persistentVolumeReclaimPolicy: Delete}}
- {spec: {csi: {fsType: xfs}}}
- {spec: {csi: {controllerExpandSecretRef: {name: a, namespace: a}}}}
- {spec: {csi: {nodeExpandSecretRef: {name: a, namespace: a}}}}
- {spec: {volumeAttributesClassName: gold}}
- {spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}}}
---
object: {apiVersion: v1, kind: Secret, metadata: {name: fixed}, immutable: true, stringData: {a: b}}
changes:
- {stringData: null, data: {a: Yg==}}
- {stringData: {c: d}}
- {data: {c: ZA==}}
- {immutable: false}
- {type: example.com/a}
---
object: {apiVersion: v1, kind: ConfigMap, metadata: {name: fixed}, immutable: true, data: {a: b}}
changes: [{data: {c: d}}, {binaryData: {}}, {immutable: null}, {metadata: {labels: {a: b}}}]
---
object: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: example.com/a}
changes: [{reclaimPolicy: Delete}, {reclaimPolicy: Retain}, {volumeBindingMode: WaitForFirstConsumer}, {parameters: {a: b}},
  {provisioner: example.com/b}, {allowVolumeExpansion: true, mountOptions: [a]}]
---
object: {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: example.com}, spec: {}}
changes: [{spec: {attachRequired: false}}, {spec: {podInfoOnMount: true}}, {spec: {storageCapacity: true}}, {spec: {fsGroupPolicy: File}},
  {spec: {volumeLifecycleModes: [Ephemeral]}}, {spec: {requiresRepublish: true}}]
---
object: {apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: a}, spec: {drivers: [{name: example.com, nodeID: a}]}}
changes: [{spec: {drivers: [{name: example.com, nodeID: b}]}}, {spec: {drivers: [{name: example.org, nodeID: b}]}}]
---
object: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a}, roleRef: {kind: Role, name: a, apiGroup: ""}}
changes: [{roleRef: {apiGroup: rbac.authorization.k8s.io}}, {roleRef: {kind: ClusterRole}}, {subjects: [{kind: User, name: a}]}]
---
object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 5}
changes: [{value: 6}, {preemptionPolicy: Never}, {preemptionPolicy: PreemptLowerPriority}, {description: a}]
---
object: {apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {scopes: [Terminating, BestEffort]}}
changes: [{spec: {scopes: [BestEffort, Terminating]}}, {spec: {scopes: [BestEffort]}}]
---
object: {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {}}
changes: [{spec: {podCIDR: 10.1.0.0/24}}, {spec: {podCIDRs: [10.1.0.0/24]}}, {spec: {providerID: a}}, {spec: {externalID: a}}]
---
object: {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: a}, spec: {cidrs: [10.9.0.0/24]}}
changes: [{spec: {cidrs: [10.8.0.0/24]}}, {spec: {cidrs: [10.9.0.0/24, "fd00::/112"]}}]
---
object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: dials.example.org},
  spec: {group: example.org, scope: Namespaced, names: {kind: Dial, plural: dials},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}
changes:
- {spec: {scope: Cluster}}
- {spec: {names: {kind: Knob}}}
- {spec: {names: {shortNames: [dl]}}}
- {spec: {versions: [{name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}
- {spec: {versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}},
    {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}]}}
---
object: {apiVersion: example.com/v1, kind: Database, metadata: {name: orders}, spec: {engine: a, version: 2, users: [{name: a, role: a}]}}
changes: [{spec: {engine: b}}, {spec: {version: 3}}, {spec: {tier: Basic}}, {spec: {tier: Gold}}, {spec: {backup: {days: 1}}},
  {spec: {users: [{name: b, role: b}, {name: a, role: a}]}}, {spec: {users: [{name: a, role: b}]}}]
