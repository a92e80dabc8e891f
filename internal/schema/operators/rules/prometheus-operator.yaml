refusals:
  - &timeout
    kinds: [ServiceMonitor]
    by: controller
    from: 0.54.0
    source: pkg/prometheus/resource_selector.go
    help: None of its targets is scraped.
    at: spec.endpoints[]
    require: [{field: scrapeTimeout, as: duration, is: above, other: interval, not: true}]
    says: must not be longer than interval
  - {<<: *timeout, kinds: [PodMonitor], at: "spec.podMetricsEndpoints[]"}
  - {<<: *timeout, kinds: [Probe], at: spec}
  - <<: *timeout
    kinds: [ScrapeConfig]
    at: spec
    require: [{field: scrapeTimeout, as: duration, is: above, other: scrapeInterval, not: true}]
    says: must not be longer than scrapeInterval

  - &target
    <<: *timeout
    source: pkg/prometheus/validation/validator.go
    at: spec.endpoints[].relabelings[]
    when: [{field: action, as: lowercase, pattern: '^(keep|drop|label.*)$', not: true}]
    require: [{field: targetLabel, pattern: .}]
    says: is required by the rule's action, which is replace by default
  - {<<: *target, at: "spec.endpoints[].metricRelabelings[]"}
  - {<<: *target, kinds: [PodMonitor], at: "spec.podMetricsEndpoints[].relabelings[]"}
  - {<<: *target, kinds: [PodMonitor], at: "spec.podMetricsEndpoints[].metricRelabelings[]"}
  - &regex {<<: *target, at: "spec.endpoints[].relabelings[].regex", when: [], require: [{format: regexp}], says: ""}
  - {<<: *regex, at: "spec.endpoints[].metricRelabelings[].regex"}
  - {<<: *regex, kinds: [PodMonitor], at: "spec.podMetricsEndpoints[].relabelings[].regex"}
  - {<<: *regex, kinds: [PodMonitor], at: "spec.podMetricsEndpoints[].metricRelabelings[].regex"}
