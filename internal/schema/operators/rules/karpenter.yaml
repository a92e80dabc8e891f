stand-ins:
  - - {at: "[]", require: [{unique: [networkCardIndex, deviceIndex]}]}
    - at: "[]"
      when: [{field: interfaceType, in: [efa-only]}]
      require: [{unique: [networkCardIndex, interfaceType]}]
      says: is the second efa-only interface on its network card

refusals:
  - kinds: [NodePool]
    at: spec.disruption.budgets[].schedule
    require: [{format: cron}]
    by: controller
    from: 0.34.0
    help: It then allows no disruption of the pool's nodes at all.
    source: kubernetes-sigs/karpenter pkg/apis/v1/nodepool.go
  - kinds: [NodePool]
    at: spec.template.spec.taints[]
    require: [{unique: [key, effect]}]
    by: controller
    source: &taints kubernetes-sigs/karpenter pkg/apis/v1/nodeclaim_validation.go
  - {kinds: [NodePool], at: "spec.template.spec.startupTaints[]", require: [{unique: [key, effect]}], by: controller, source: *taints}
