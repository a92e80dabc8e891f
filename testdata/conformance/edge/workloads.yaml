# Objects at the edge of a rule, valid or not. Real servers say which.
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a.b},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, ports: [{containerPort: 0}]}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, revisionHistoryLimit: -1, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a.b},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, ports: [{containerPort: 0}]}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, revisionHistoryLimit: -1, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a.b},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a},
 spec: {selector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a},
 spec: {selector: {}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, ports: [{containerPort: 0}]}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, revisionHistoryLimit: -1, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: a.b},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: a},
 spec: {selector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: a},
 spec: {selector: {}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, ports: [{containerPort: 0}]}]}}}}
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, replicas: -1, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, serviceName: A_B, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, volumeClaimTemplates: [{metadata: {name: v}, spec: {}}], template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, volumeClaimTemplates: [{metadata: {name: A_B}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}], template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, volumeClaimTemplates: [{metadata: {name: ""}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}], template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, volumeMounts: [{name: v, mountPath: /a}]}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, volumeClaimTemplates: [{metadata: {name: v}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}], template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, volumeDevices: [{name: v, devicePath: /a}]}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, volumeClaimTemplates: [{metadata: {name: v}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}], template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, hostPath: {}}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], hostname: A_B, subdomain: A_B}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}, annotations: {"container.apparmor.security.beta.kubernetes.io/x": "y"}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b, "c d": e}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, updateStrategy: {rollingUpdate: {maxUnavailable: 0}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, updateStrategy: {rollingUpdate: {partition: -1}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, updateStrategy: {type: OnDelete, rollingUpdate: {}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, ordinals: {start: -1}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, minReadySeconds: -1, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, persistentVolumeClaimRetentionPolicy: {whenScaled: x}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, updateStrategy: {rollingUpdate: {maxSurge: 1}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, strategy: {rollingUpdate: {maxSurge: 1}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, updateStrategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, updateStrategy: {rollingUpdate: {maxSurge: 101%, maxUnavailable: 0}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, strategy: {rollingUpdate: {maxSurge: 101%, maxUnavailable: 0}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, updateStrategy: {rollingUpdate: {maxUnavailable: 0%}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, strategy: {rollingUpdate: {maxUnavailable: 0%}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, updateStrategy: {type: OnDelete, rollingUpdate: {maxUnavailable: -1}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, minReadySeconds: 600, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, replicas: 2, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, gcePersistentDisk: {pdName: a}}]}}}}
---
{apiVersion: v1, kind: ReplicationController, metadata: {name: a},
 spec: {replicas: 2, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, gcePersistentDisk: {pdName: a}}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, gcePersistentDisk: {pdName: a}}]}}}}
---
{apiVersion: v1, kind: ReplicationController, metadata: {name: a},
 spec: {template: {metadata: {labels: {}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: a},
 revision: 1, data: []}
---
{apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: a},
 revision: 1}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {completionMode: Indexed, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {completionMode: Indexed, parallelism: 2, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {completionMode: x, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {completionMode: Indexed, completions: 2, parallelism: 200000, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {selector: {}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {selector: {matchLabels: {job-name: a}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {manualSelector: true, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {manualSelector: true, selector: {}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {backoffLimitPerIndex: 1, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {managedBy: x, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {podReplacementPolicy: x, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {ttlSecondsAfterFinished: -1, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {activeDeadlineSeconds: 0, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {suspend: true, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {podFailurePolicy: {rules: [{action: FailIndex, onExitCodes: {operator: In, values: [1]}}]}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {podFailurePolicy: {rules: [{action: Count, onExitCodes: {operator: In, values: [2, 1]}}]}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {podFailurePolicy: {rules: [{action: Count, onPodConditions: [{type: A}]}]}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {completionMode: Indexed, completions: 3, successPolicy: {rules: [{succeededIndexes: "1-1"}]}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {completionMode: Indexed, completions: 3, successPolicy: {rules: [{succeededIndexes: ""}]}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a.b},
 spec: {completionMode: Indexed, completions: 2, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa},
 spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {generateName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa},
 spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {template: {metadata: {labels: {job-name: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {template: {metadata: {labels: {controller-uid: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: a},
 spec: {template: {metadata: {labels: {batch.kubernetes.io/job-name: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "TZ=UTC 0 * * * *", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "TZ=UTC 0 * * * *", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "CRON_TZ=UTC 0 * * * *", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "CRON_TZ=UTC 0 * * * *", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "@every 1h", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "@every 1h", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "0 0 * * 7", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "0 0 * * 7", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "0 0 ? * *", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "0 0 ? * *", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "* * * * * *", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "* * * * * *", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "0 0 30 2 *", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "0 0 30 2 *", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "0 * * * *", timeZone: Local, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "0 * * * *", timeZone: Local, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "0 * * * *", timeZone: "", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "0 * * * *", timeZone: "", jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "0 * * * *", timeZone: europe/paris, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "0 * * * *", timeZone: europe/paris, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "TZ=UTC 0 * * * *", timeZone: UTC, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "TZ=UTC 0 * * * *", timeZone: UTC, jobTemplate: {spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "@daily", jobTemplate: {spec: {completionMode: Indexed, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a},
 spec: {schedule: "@daily", jobTemplate: {spec: {completionMode: Indexed, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], restartPolicy: Never}}}}}}
---
{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {kind: Deployment, name: a}}}
---
{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: v1, kind: Deployment, name: a}}}
---
{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: a/b/c, kind: D, name: a}}}
---
{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {kind: ReplicationController, name: a}}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {kind: Deployment, name: a}}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: v1, kind: Deployment, name: a}}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: a/b/c, kind: D, name: a}}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {kind: ReplicationController, name: a}}}
---
{apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {kind: Deployment, name: a}}}
---
{apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: v1, kind: Deployment, name: a}}}
---
{apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: a/b/c, kind: D, name: a}}}
---
{apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {kind: ReplicationController, name: a}}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: D, name: a}, minReplicas: 0}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: D, name: a}, behavior: {scaleUp: {policies: []}}}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: D, name: a}, behavior: {scaleUp: {tolerance: -1}}}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: D, name: a}, metrics: [{type: ContainerResource, containerResource: {name: x, container: c, target: {type: Value, averageValue: 1}}}]}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: D, name: a}, metrics: [{type: Pods, pods: {metric: {name: a, selector: {matchLabels: {"a b": c}}}, target: {type: Value, averageValue: 1}}}]}}
---
{apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: D, name: a}, minReplicas: 0}}
---
{apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: D, name: a}, behavior: {scaleUp: {policies: []}}}}
---
{apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: D, name: a}, behavior: {scaleUp: {tolerance: -1}}}}
---
{apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: D, name: a}, metrics: [{type: ContainerResource, containerResource: {name: x, container: c, target: {type: Value, averageValue: 1}}}]}}
---
{apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler, metadata: {name: a},
 spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: D, name: a}, metrics: [{type: Pods, pods: {metric: {name: a, selector: {matchLabels: {"a b": c}}}, target: {type: Value, averageValue: 1}}}]}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a},
 spec: {selector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: A_B}}
---
{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: a},
 spec: {selector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}}
---
{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: A_B}}
