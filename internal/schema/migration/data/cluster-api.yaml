version: 1
# The schemas tell the rest: durations become seconds, references name a group, and extra arguments become lists.
conversions:
  - kinds: [Cluster]
    from: [v1beta1]
    to: v1beta2
    source: &guide https://github.com/kubernetes-sigs/cluster-api/blob/v1.11.0/docs/book/src/developer/providers/migrations/v1.10-to-v1.11.md
    edits:
      - in: [spec.controlPlaneRef, spec.infrastructureRef]
        edits: &reference
          - {drop: namespace, text: a reference stays within its namespace}
          - {drop: uid}
          - {drop: resourceVersion}
          - {drop: fieldPath}
      - in: [spec.topology]
        edits:
          - {move: class, to: classRef.name}
          - {move: classNamespace, to: classRef.namespace}
          - {drop: rolloutAfter}
          - in:
              - variables[]
              - controlPlane.variables.overrides[]
              - workers.machineDeployments[].variables.overrides[]
              - workers.machinePools[].variables.overrides[]
            drop: definitionFrom
          - in: [controlPlane, "workers.machineDeployments[]"]
            edits: &healthCheck
              - {move: machineHealthCheck, to: healthCheck}
              - {move: healthCheck.enable, to: healthCheck.enabled}
              - in: [healthCheck]
                edits: &checks
                  - {move: nodeStartupTimeout, to: checks.nodeStartupTimeoutSeconds, as: seconds}
                  - {move: unhealthyConditions, to: checks.unhealthyNodeConditions}
                  - {move: maxUnhealthy, to: remediation.triggerIf.unhealthyLessThanOrEqualTo}
                  - {move: unhealthyRange, to: remediation.triggerIf.unhealthyInRange}
                  - {move: remediationTemplate, to: remediation.templateRef}
                  - {in: [remediation.templateRef], edits: *reference}
          - in: ["workers.machineDeployments[]"]
            edits: &workerStrategy
              - {move: strategy.remediation.maxInFlight, to: healthCheck.remediation.maxInFlight}
              - edits: &strategy
                  - {move: strategy.rollingUpdate.deletePolicy, to: deletion.order}
                  - {move: strategy, to: rollout.strategy}
                  - &rollingUpdate {in: [rollout.strategy], set: type, value: RollingUpdate, text: "it was the default, and is now required"}

  - kinds: [ClusterClass]
    from: [v1beta1]
    to: v1beta2
    source: *guide
    edits:
      - in: [spec]
        edits:
          - {move: infrastructureNamingStrategy, to: infrastructure.naming}
          - in: ["workers.machineDeployments[]", "workers.machinePools[]"]
            edits:
              - {move: template.metadata, to: metadata}
              - {move: template.bootstrap, to: bootstrap}
              - {move: template.infrastructure, to: infrastructure}
          - in:
              - infrastructure
              - controlPlane
              - controlPlane.machineInfrastructure
              - workers.machineDeployments[].bootstrap
              - workers.machineDeployments[].infrastructure
              - workers.machinePools[].bootstrap
              - workers.machinePools[].infrastructure
            edits:
              - {in: [ref], edits: *reference}
              - {move: ref, to: templateRef}
          - {in: [controlPlane, "workers.machineDeployments[]", "workers.machinePools[]"], move: namingStrategy, to: naming}
          - {in: [controlPlane, "workers.machineDeployments[]"], edits: *healthCheck}
          - {in: ["workers.machineDeployments[]"], edits: *workerStrategy}
          - {in: ["variables[]"], move: metadata, to: deprecatedV1Beta1Metadata}
          - in: ["patches[].external"]
            edits:
              - {move: generateExtension, to: generatePatchesExtension}
              - {move: validateExtension, to: validateTopologyExtension}

  - kinds: [MachineDeployment, MachineSet, MachinePool, Machine]
    from: [v1beta1]
    to: v1beta2
    source: *guide
    edits:
      - in: [spec.infrastructureRef, spec.bootstrap.configRef, spec.template.spec.infrastructureRef, spec.template.spec.bootstrap.configRef]
        edits: *reference
      - in: [spec]
        edits:
          - {drop: progressDeadlineSeconds}
          - {drop: revisionHistoryLimit, text: MachineSets without replicas are now always deleted}
          - {move: machineNamingStrategy, to: machineNaming}
          - {move: deletePolicy, to: deletion.order}
          - {move: rolloutAfter, to: rollout.after}
          - {move: strategy.remediation, to: remediation}
          - {edits: *strategy}

  - kinds: [MachineHealthCheck]
    from: [v1beta1]
    to: v1beta2
    source: *guide
    edits:
      - {in: [spec], edits: *checks}

  - kinds: [KubeadmConfig, KubeadmConfigTemplate]
    from: [v1beta1]
    to: v1beta2
    source: *guide
    edits:
      - in: [spec, spec.template.spec]
        edits: &kubeadm
          - {drop: useExperimentalRetryJoin}
          - in: [clusterConfiguration, initConfiguration, joinConfiguration]
            edits: [{drop: apiVersion}, {drop: kind}]
          - {drop: clusterConfiguration.clusterName, text: the Cluster's name is used}
          - {drop: clusterConfiguration.kubernetesVersion, text: the version of the Machine or the control plane is used}
          - decide: clusterConfiguration.networking
            text: move the subnets and the DNS domain of clusterConfiguration.networking to spec.clusterNetwork of the Cluster
          - decide: clusterConfiguration.apiServer.timeoutForControlPlane
            text: >-
              replace apiServer.timeoutForControlPlane with timeouts.controlPlaneComponentHealthCheckSeconds,
              in both initConfiguration and joinConfiguration
          - {in: [joinConfiguration], move: discovery.timeout, to: timeouts.tlsBootstrapSeconds, as: seconds}

  - kinds: [KubeadmControlPlane, KubeadmControlPlaneTemplate]
    from: [v1beta1]
    to: v1beta2
    source: *guide
    edits:
      - in: [spec, spec.template.spec]
        edits:
          - {in: [kubeadmConfigSpec], edits: *kubeadm}
          - {in: [machineTemplate.infrastructureRef], edits: *reference}
          - {move: machineNamingStrategy, to: machineNaming}
          - {move: remediationStrategy, to: remediation}
          - {move: rolloutAfter, to: rollout.after}
          - {move: rolloutBefore, to: rollout.before}
          - {move: rolloutStrategy, to: rollout.strategy}
          - *rollingUpdate

  - kinds: [ClusterResourceSet, ClusterResourceSetBinding, MachineDrainRule, IPAddress, IPAddressClaim]
    from: [v1beta1]
    to: v1beta2
    source: *guide
