refusals:
  - &policy
    kinds: [ClusterPolicy, Policy]
    by: webhook
    from: 1.7.0
    source: api/kyverno/v1/spec_types.go
    at: spec.rules[]
    require: [{unique: [name]}]
  - {<<: *policy, source: api/kyverno/v1/utils.go, at: metadata.name, require: [{as: bytes, is: at-most, value: 63}]}
  - &rule {<<: *policy, source: api/kyverno/v1/rule_types.go, require: [{field: validate}, {field: mutate}, {field: generate}, {field: verifyImages}]}
  - <<: *rule
    when: [{field: validate, as: items, where: [{key: true, in: [pattern, anyPattern, deny, foreach, cel, podSecurity]}], is: at-least, value: 1}]
    require: [{field: mutate, as: items, is: at-least, value: 1, not: true}]
    says: must not be set in a rule that validates
