# Objects at the edge of a rule, valid or not. Real servers say which.
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, selector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, selector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}}}}]}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {kind: Secret, name: a}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {kind: Secret, name: a}}}}}]}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {apiGroup: A_B, kind: K, name: a}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {apiGroup: A_B, kind: K, name: a}}}}}]}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSourceRef: {apiGroup: A_B, kind: K, name: a}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSourceRef: {apiGroup: A_B, kind: K, name: a}}}}}]}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSourceRef: {kind: PersistentVolumeClaim, name: a, namespace: b}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSourceRef: {kind: PersistentVolumeClaim, name: a, namespace: b}}}}}]}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {kind: PersistentVolumeClaim, name: a}, dataSourceRef: {kind: PersistentVolumeClaim, name: b}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {kind: PersistentVolumeClaim, name: a}, dataSourceRef: {kind: PersistentVolumeClaim, name: b}}}}}]}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {kind: PersistentVolumeClaim}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {kind: PersistentVolumeClaim}}}}}]}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeAttributesClassName: A_B}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeAttributesClassName: A_B}}}}]}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
 spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}, claims: [{name: a}]}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a},
 spec: {capacity: {storage: 1}, accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a, controllerPublishSecretRef: {name: a.b, namespace: a}}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a},
 spec: {capacity: {storage: 1}, accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a, controllerPublishSecretRef: {name: A_B, namespace: a}}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a},
 spec: {capacity: {storage: 1}, accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a, nodePublishSecretRef: {name: a.b, namespace: a}}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a},
 spec: {capacity: {storage: 1}, accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a, nodePublishSecretRef: {name: A_B, namespace: a}}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a},
 spec: {capacity: {storage: 1}, accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a, nodeStageSecretRef: {name: a.b, namespace: a}}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a},
 spec: {capacity: {storage: 1}, accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a, nodeStageSecretRef: {name: A_B, namespace: a}}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a},
 spec: {capacity: {storage: 1}, accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a, controllerExpandSecretRef: {name: a.b, namespace: a}}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a},
 spec: {capacity: {storage: 1}, accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a, controllerExpandSecretRef: {name: A_B, namespace: a}}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a},
 spec: {capacity: {storage: 1}, accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a, nodeExpandSecretRef: {name: a.b, namespace: a}}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a},
 spec: {capacity: {storage: 1}, accessModes: [ReadWriteOnce], csi: {driver: a, volumeHandle: a, nodeExpandSecretRef: {name: A_B, namespace: a}}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a},
 spec: {capacity: {storage: 1}, accessModes: [ReadWriteOnce], local: {path: a}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}]}}}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: A.b},
 spec: {}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa},
 spec: {}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: a},
 spec: {fsGroupPolicy: x, storageCapacity: true, seLinuxMount: true}}
---
{apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: a},
 spec: {drivers: [{name: a, nodeID: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}]}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, metadata: {name: a},
 storageClassName: a, nodeTopology: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a},
 spec: {hard: {limits.hugepages-2Mi: 1}}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a},
 spec: {hard: {requests.example.com/gpu: 0.5}}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a},
 spec: {hard: {count/pods: 0.5}}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a},
 spec: {hard: {storage: 1}}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a},
 spec: {hard: {ephemeral-storage: 1}, scopes: [Terminating]}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a},
 spec: {scopes: [CrossNamespacePodAffinity]}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a},
 spec: {scopes: [VolumeAttributesClass]}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a},
 spec: {hard: {a.storageclass.storage.k8s.io/requests.storage: 1.5}}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: a},
 spec: {limits: [{type: Container, max: {cpu: 1}, defaultRequest: {cpu: 2}}]}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: a},
 spec: {limits: [{type: Container, min: {example.com/gpu: 1}, max: {example.com/gpu: 2}}]}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: a},
 spec: {limits: [{type: Container, max: {cpu: -1}}]}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: a},
 spec: {limits: [{type: example.com/x, max: {pods: 1}}]}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: a},
 spec: {limits: [{type: Pod, maxLimitRequestRatio: {cpu: 2}, min: {cpu: 0}, max: {cpu: 0}}]}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a},
 aggregationRule: {clusterRoleSelectors: [{matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {generateName: a-}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {generateName: A-}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {generateName: a.}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, generation: -1}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, finalizers: [a]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, deletionGracePeriodSeconds: -1}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, clusterName: "a b"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, selfLink: x, uid: x}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, managedFields: [{operation: x}]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, ownerReferences: [{apiVersion: v1, kind: K, name: a, uid: a, controller: true}, {apiVersion: v1, kind: K, name: a, uid: a, controller: true}]}}
---
{apiVersion: v1, kind: Secret, metadata: {name: a},
 type: kubernetes.io/service-account-token}
---
{apiVersion: v1, kind: Secret, metadata: {name: a},
 type: kubernetes.io/dockercfg, stringData: {.dockercfg: "null"}}
---
{apiVersion: v1, kind: Secret, metadata: {name: a},
 type: kubernetes.io/tls, data: {tls.crt: "", tls.key: null}}
---
{apiVersion: v1, kind: Secret, metadata: {name: a},
 data: {a: "YWJj\nYWJj"}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: a},
 value: 1, preemptionPolicy: x}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: system-a},
 value: 1}
---
{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: a},
 spec: {strategy: x}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: a},
 status: {phase: x}}
---
{apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview, metadata: {},
 spec: {}}
---
{apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview, metadata: {},
 spec: {user: a, resourceAttributes: {}}}
---
{apiVersion: authentication.k8s.io/v1, kind: TokenReview, metadata: {},
 spec: {}}
---
{apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: a, namespace: default},
 eventTime: "2030-01-31T12:00:00.000000Z", reportingController: a, reportingInstance: a, action: a, reason: a, type: Normal, regarding: {}}
---
{apiVersion: v1, kind: Event, metadata: {name: A_B, namespace: default},
 involvedObject: {}}
---
{apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: a, namespace: default},
 eventTime: "2030-01-31T12:00:00.000000Z", reportingController: a, reportingInstance: a, action: a, reason: a, type: Normal, regarding: {namespace: a}}
---
{apiVersion: v1, kind: Event, metadata: {name: A_B, namespace: default},
 involvedObject: {namespace: a}}
---
{apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview, metadata: {name: a},
 spec: {user: a, resourceAttributes: {}}}
---
{apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview, metadata: {},
 spec: {user: a, resourceAttributes: {labelSelector: {}}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a},
 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSourceRef: {apiGroup: A_B, kind: K, name: a, namespace: b}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, generation: -1},
 spec: {containers: [{name: c, image: i}]}}
