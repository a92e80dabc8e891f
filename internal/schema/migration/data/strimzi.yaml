version: 1
successors:
  KafkaMirrorMaker: [KafkaMirrorMaker2]

conversions:
  - kinds: [Kafka]
    from: [v1beta2]
    to: v1
    source: &guide https://github.com/strimzi/strimzi-kafka-operator/blob/0.51.0/documentation/assemblies/upgrading/assembly-api-conversion.adoc
    edits:
      - decide: spec.zookeeper
        unless: [&kraft {field: 'metadata.annotations["strimzi.io/kraft"]', is: [enabled]}]
        text: remove spec.zookeeper, once the cluster runs on KRaft
      - in: [spec]
        edits:
          - {drop: zookeeper}
          - {drop: jmxTrans}
          - {drop: kafka.replicas, text: &pools the cluster's KafkaNodePools set it}
          - {drop: kafka.storage, text: *pools}
          - {drop: kafka.template.statefulset}
          - {decide: kafka.resources, text: move spec.kafka.resources to each KafkaNodePool of the cluster that has none of its own}
          - decide: kafka.authorization
            when: [{field: kafka.authorization.type, is: [keycloak, opa]}]
            text: "rewrite spec.kafka.authorization with type: custom"
          - in: ["kafka.listeners[]"]
            edits:
              - &oauth
                decide: authentication
                when: [{field: authentication.type, is: [oauth]}]
                text: "rewrite each authentication of type: oauth with type: custom"
          - in: [entityOperator, cruiseControl]
            edits: [{drop: tlsSidecar}, {drop: template.tlsSidecarContainer}]
          - in: [entityOperator.topicOperator, entityOperator.userOperator]
            edits:
              - {drop: reconciliationIntervalSeconds, when: [{field: reconciliationIntervalMs}]}
              - {move: reconciliationIntervalSeconds, to: reconciliationIntervalMs, as: milliseconds}
              - {drop: zookeeperSessionTimeoutSeconds}
              - {drop: topicMetadataMaxAttempts}
          - {drop: cruiseControl.brokerCapacity.disk}
          - {drop: cruiseControl.brokerCapacity.cpuUtilization}
          - {drop: kafkaExporter.template.service}

  - kinds: [KafkaNodePool]
    from: [v1beta2]
    to: v1
    source: *guide
    edits:
      - {in: [spec.storage, "spec.storage.volumes[]"], decide: overrides, text: replace the storage overrides with a node pool for each storage class}

  - kinds: [KafkaConnect]
    from: [v1beta2]
    to: v1
    source: *guide
    edits:
      - in: [spec]
        edits:
          - *oauth
          - {set: replicas, value: 3, text: &default "it was the default, and is now required"}
          - {move: 'config["group.id"]', to: groupId}
          - {move: 'config["config.storage.topic"]', to: configStorageTopic}
          - {move: 'config["offset.storage.topic"]', to: offsetStorageTopic}
          - {move: 'config["status.storage.topic"]', to: statusStorageTopic}
          - {set: groupId, value: connect-cluster, text: *default}
          - {set: configStorageTopic, value: connect-cluster-configs, text: *default}
          - {set: offsetStorageTopic, value: connect-cluster-offsets, text: *default}
          - {set: statusStorageTopic, value: connect-cluster-status, text: *default}
          - {move: build.output.additionalKanikoOptions, to: build.output.additionalBuildOptions}
          - {drop: template.deployment}
          - &jaeger {drop: tracing, when: [{field: tracing.type, is: [jaeger]}]}
          - &external {decide: externalConfiguration, text: move the variables and volumes of spec.externalConfiguration to spec.template}

  - kinds: [KafkaConnector]
    from: [v1beta2]
    to: v1
    source: *guide
    edits:
      - in: [spec]
        edits: &pause
          - {set: state, value: paused, when: [{field: pause, is: ["true"]}], text: it takes the place of pause}
          - {drop: pause}

  - kinds: [KafkaBridge]
    from: [v1beta2]
    to: v1
    source: *guide
    edits:
      - in: [spec]
        edits:
          - *oauth
          - *jaeger
          - {set: replicas, value: 1, text: *default}
          - {decide: enableMetrics, when: [{field: enableMetrics, is: ["true"]}], text: replace spec.enableMetrics with spec.metricsConfig}
          - {drop: enableMetrics}

  - kinds: [KafkaMirrorMaker2]
    from: [v1beta2]
    to: v1
    source: *guide
    edits:
      - in: [spec]
        edits:
          - *jaeger
          - *external
          - {set: replicas, value: 3, text: *default}
          - {drop: template.deployment}
          - {in: ["mirrors[].sourceConnector", "mirrors[].checkpointConnector"], edits: *pause}
          - decide: clusters
            text: move the entry of spec.clusters that connectCluster names to spec.target, and each mirror's source cluster to its source

  - kinds: [KafkaUser]
    from: [v1alpha1, v1beta1, v1beta2]
    to: v1
    source: *guide
    edits:
      - {in: ["spec.authorization.acls[]"], move: operation, to: operations, as: list}

changes:
  - release: 0.46.0
    kinds: [Kafka]
    when: [{field: spec.zookeeper}]
    unless: [*kraft]
    at: spec.zookeeper
    blocks: true
    message: a Kafka cluster on ZooKeeper can no longer be run, or migrated
    help: Migrate the cluster to KRaft while it is still on 0.45.
    source: &changelog https://github.com/strimzi/strimzi-kafka-operator/blob/main/CHANGELOG.md

tasks:
  - before: 0.49.0
    text: In each KafkaUser, replace the operation of an ACL with operations. Apply the new CRDs, which Helm does not upgrade.
    source: *changelog
  - before: 1.0.0
    text: Convert the stored resources and then the CRDs to v1, with the project's API conversion tool.
    source: *guide
