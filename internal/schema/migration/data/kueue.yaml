version: 1
conversions:
  - kinds: [ClusterQueue]
    from: [v1beta1]
    to: v1beta2
    source: &conversions https://github.com/kubernetes-sigs/kueue/tree/v0.16.0/apis/kueue/v1beta1
    edits:
      - {move: spec.cohort, to: spec.cohortName}
      - {move: spec.admissionChecks, to: spec.admissionChecksStrategy.admissionChecks, as: names}
      - in: [spec.flavorFungibility]
        edits:
          - {same: whenCanBorrow}
          - {replace: whenCanBorrow, values: {Borrow: MayStopSearch}}
          - {replace: whenCanPreempt, values: {Preempt: MayStopSearch}}

  - kinds: [AdmissionCheck]
    from: [v1beta1]
    to: v1beta2
    source: *conversions
    edits:
      - {drop: spec.retryDelayMinutes}

  - kinds: [Workload]
    from: [v1beta1]
    to: v1beta2
    source: *conversions
    edits:
      - decide: spec.priorityClassName
        text: replace priorityClassName and priorityClassSource with priorityClassRef, which has the group, the kind and the name of the class
      - {drop: spec.priorityClassSource}

  - kinds: [LocalQueue, Cohort, ResourceFlavor, Topology, WorkloadPriorityClass, MultiKueueCluster, MultiKueueConfig, ProvisioningRequestConfig]
    from: [v1beta1]
    to: v1beta2
    source: *conversions
