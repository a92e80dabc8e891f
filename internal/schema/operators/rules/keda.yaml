refusals:
  - &replicas
    kinds: [ScaledObject]
    by: controller
    from: 2.5.0
    before: 2.13.0
    source: apis/keda/v1alpha1/scaledobject_types.go
    at: spec
    require: [{field: minReplicaCount, is: above, other: maxReplicaCount, not: true}]
  - &webhook {<<: *replicas, by: webhook, from: 2.13.0, before: ""}
  - <<: *webhook
    when: [{field: maxReplicaCount, not: true}]
    require: [{field: minReplicaCount, is: above, value: 100, not: true}]
    says: must not be above maxReplicaCount, which is 100 by default
  - <<: *webhook
    when: [{field: minReplicaCount, is: above, value: 0}]
    require: [{field: idleReplicaCount, is: at-least, other: minReplicaCount, not: true}]
    says: must be below minReplicaCount
  - <<: *webhook
    when: [{field: minReplicaCount, not: true}]
    require: [{field: idleReplicaCount, not: true}]
    says: needs a minReplicaCount above it

  - &triggers
    kinds: [ScaledObject]
    by: webhook
    from: 2.11.0
    source: apis/keda/v1alpha1/scaletriggers_types.go
    at: spec.triggers[]
    when: [{field: name, pattern: .}]
    require: [{unique: [name]}]
    says: has the name of an earlier trigger
  - {<<: *triggers, when: [{field: type, in: [cpu, memory, cron]}], require: [{field: useCachedMetrics, in: [true], not: true}], says: ""}
  - {<<: *triggers, at: spec.triggers, when: [], require: [{as: items, is: at-least, value: 1}], says: "", from: 2.14.0}

  - &name
    kinds: [ScaledObject]
    by: webhook
    from: 2.20.0
    source: apis/keda/v1alpha1/scaledobject_webhook.go
    at: metadata.name
    require: [{as: bytes, is: at-most, value: 63}]
  - <<: *name
    when: [{field: ^spec.advanced.horizontalPodAutoscalerConfig.name, not: true}]
    require: [{as: bytes, is: at-most, value: 54}]
    says: must have at most 54 characters, since the autoscaler's name is made from it
