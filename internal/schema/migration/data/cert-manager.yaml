version: 1
changes:
  - release: 1.18.0
    kinds: [Certificate]
    unless: [{field: spec.privateKey.rotationPolicy}]
    at: spec.privateKey.rotationPolicy
    message: the default of privateKey.rotationPolicy changes from Never to Always, so each renewal makes a new private key
    help: "If something pins the key, set rotationPolicy: Never first."
    source: &guide https://cert-manager.io/docs/releases/upgrading/upgrading-1.17-1.18
  - release: 1.18.0
    kinds: [Certificate]
    unless: [{field: spec.revisionHistoryLimit}]
    at: spec.revisionHistoryLimit
    message: the default of revisionHistoryLimit changes from no limit to 1, so older CertificateRequests are deleted
    help: Set it if you need them.
    source: *guide
