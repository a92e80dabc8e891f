version: 1
targets: 1.32-1.34
severity:
  suspicious-quantity: error
ignore:
  - rule: api-removed
    kind: PodDisruptionBudget
    reason: applied only to the old cluster
