refusals:
  - &cluster
    kinds: [Cluster]
    by: webhook
    source: internal/webhook/v1/cluster_webhook.go
    at: metadata.name
    require: [{as: bytes, is: at-most, value: 50}]
  - {<<: *cluster, require: [{format: dns-1035-label}]}
  - {<<: *cluster, at: spec.storage.size, require: &size [{format: quantity}, {in: [""]}], says: &quantity must be a quantity such as 10Gi}
  - {<<: *cluster, at: spec.walStorage.size, require: *size, says: *quantity}
  - <<: *cluster
    at: spec
    when: [{field: storage.pvcTemplate.resources.requests.storage, not: true}]
    require: [{field: storage.size}]
    from: 1.18.0
  - &shrinks
    <<: *cluster
    update: true
    at: spec.storage.size
    require: [{as: quantity, is: below, other: "old:", not: true}]
    says: a volume cannot shrink
  - {<<: *shrinks, at: spec.walStorage.size}
  - {<<: *shrinks, at: spec.storage.pvcTemplate.resources.requests.storage, when: [{field: ^spec.storage.size, not: true}]}
  - <<: *cluster
    update: true
    at: spec
    when: [{field: "old:walStorage"}]
    require: [{field: walStorage}]
    says: it cannot be removed once it is set
    from: 1.17.0
  - {<<: *cluster, at: spec, require: [{field: minSyncReplicas, is: above, other: maxSyncReplicas, not: true}]}
  - {<<: *cluster, at: spec, when: [{field: minSyncReplicas, is: above, value: 0}], require: [{field: maxSyncReplicas}]}
  - {<<: *cluster, at: spec, require: [{field: maxSyncReplicas, is: at-least, other: instances, not: true}], says: must be below the number of instances}
  - {<<: *cluster, at: spec, when: [{field: instances, in: [1]}], require: [{field: primaryUpdateStrategy, in: [supervised], not: true}]}
  - {<<: *cluster, at: spec.bootstrap, require: [{among: [initdb, recovery, pg_basebackup], is: at-most, value: 1}]}
  - <<: *cluster
    at: spec.resources
    when: [{field: limits.cpu, as: quantity, is: above, value: 0}]
    require: [{field: requests.cpu, as: quantity, is: above, other: limits.cpu, not: true}]
    says: must not be above its limit
    from: 1.21.0
  - <<: *cluster
    at: spec.resources
    when: [{field: limits.memory, as: quantity, is: above, value: 0}]
    require: [{field: requests.memory, as: quantity, is: above, other: limits.memory, not: true}]
    says: must not be above its limit
    from: 1.21.0

  - kinds: [Pooler]
    by: webhook
    source: internal/webhook/v1/pooler_webhook.go
    require: [{field: metadata.name, is: equal, other: spec.cluster.name, not: true}]
    says: must differ from the name of the cluster

  - &backup
    kinds: [ScheduledBackup]
    by: webhook
    source: internal/webhook/v1/scheduledbackup_webhook.go
    at: spec.schedule
    require: [{format: cron-seconds}]
  - <<: *backup
    by: nobody
    require: [{pattern: '^\s*[^@\s]\S*(\s+\S+){4}\s*$', not: true}]
    says: should have six fields, of which the first is the seconds
    help: With five, the minute is read as the second and the hour as the minute, so a daily backup runs every hour. Put "0 " in front.
