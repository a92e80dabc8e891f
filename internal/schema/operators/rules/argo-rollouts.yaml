refusals:
  - &rollout
    kinds: [Rollout]
    by: controller
    source: pkg/apis/rollouts/validation/validation.go
    at: spec.strategy
    require: [{among: [canary, blueGreen], is: equal, value: 1}]
  - {<<: *rollout, at: spec, require: [{field: strategy}]}
  - {<<: *rollout, at: spec, when: [{field: workloadRef, not: true}], require: [{field: selector}]}
  - {<<: *rollout, at: spec.strategy.blueGreen, require: [{field: previewService, is: equal, other: activeService, not: true}]}
  - <<: *rollout
    at: spec.strategy.canary
    when: [{field: stableService, pattern: .}]
    require: [{field: canaryService, is: equal, other: stableService, not: true}]
    says: must differ from stableService
  - {<<: *rollout, at: "spec.strategy.canary.steps[]", require: [{among: [setWeight, pause, experiment, analysis], is: at-most, value: 1}]}
  - <<: *rollout
    at: spec.strategy.canary.steps[].setWeight
    when: [{field: ^spec.strategy.canary.trafficRouting.maxTrafficWeight, not: true}]
    require: [{is: at-most, value: 100}]
    says: must be at most 100
  - <<: *rollout
    at: spec.strategy.canary.steps[].pause.duration
    require: [{as: integer, is: at-least, value: 0}, {format: duration}]
    says: must be a number of seconds, or a duration such as 90s or 1h30m with no unit above h
  - {<<: *rollout, at: "spec.strategy.canary.steps[].setCanaryScale", require: [{field: ^spec.strategy.canary.trafficRouting}], says: is required by a setCanaryScale step}
