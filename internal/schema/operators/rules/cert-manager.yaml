refusals:
  - &certificate
    kinds: [Certificate]
    by: webhook
    source: internal/apis/certmanager/validation/certificate.go
    at: spec.commonName
    require: [{as: bytes, is: at-most, value: 64}]
  - {<<: *certificate, at: spec.secretName, require: [{format: dns-name}], from: 1.12.0}
  - <<: *certificate
    versions: [v1]
    at: spec
    require: [{field: commonName}, {field: literalSubject}, {field: dnsNames}, {field: ipAddresses}, {field: uris}, {field: emailAddresses}, {field: otherNames}]
  - <<: *certificate
    at: spec
    when: [{field: literalSubject, pattern: .}]
    require: [{field: commonName, pattern: ., not: true}]
    says: must not be set together with literalSubject
    from: 1.9.0
  - {<<: *certificate, at: "spec.ipAddresses[]", when: [{prefix: "::ffff:", not: true}], require: [{format: ip}], says: must be an IP address}
  - {<<: *certificate, at: "spec.emailAddresses[]", require: [{format: email}]}
  - {<<: *certificate, at: spec.duration, require: [{format: duration}]}
  - {<<: *certificate, at: spec.renewBefore, require: [{format: duration}]}
  - {<<: *certificate, at: spec.duration, require: [{as: duration, is: below, value: 1h, not: true}]}
  - {<<: *certificate, at: spec.renewBefore, require: [{as: duration, is: below, value: 5m, not: true}]}
  - <<: *certificate
    at: spec
    require: [{field: renewBefore, as: duration, is: at-least, other: duration, not: true}]
    says: must be shorter than duration
  - <<: *certificate
    at: spec
    when: [{field: duration, not: true}]
    require: [{field: renewBefore, as: duration, is: at-least, value: 2160h, not: true}]
    says: must be shorter than the default duration of 2160h
  - {<<: *certificate, at: spec, when: [{field: renewBefore}], require: [{field: renewBeforePercentage, not: true}], from: 1.16.0}
  - <<: *certificate
    at: spec.privateKey
    when: [{field: algorithm, in: [ECDSA]}, {field: size, is: above, value: 0}]
    require: [{field: size, in: [256, 384, 521]}]
    says: must be 256, 384 or 521 for an ECDSA key
  - &rsa
    <<: *certificate
    at: spec.privateKey
    when: [{field: algorithm, pattern: '^[^R]', not: true}, {field: size, is: above, value: 0}]
    require: [{field: size, is: at-least, value: 2048}]
    says: must be between 2048 and 8192 for an RSA key, which is the default
  - {<<: *rsa, require: [{field: size, is: at-most, value: 8192}]}
  - <<: *certificate
    at: spec.issuerRef
    when: [{field: kind, pattern: .}, {field: group, not: true}]
    require: [{field: kind, in: [Issuer, ClusterIssuer]}]
    says: must be Issuer or ClusterIssuer, unless group names an external issuer
  - <<: *certificate
    at: spec.issuerRef
    when: [{field: kind, pattern: .}, {field: group, in: ["", cert-manager.io]}]
    require: [{field: kind, in: [Issuer, ClusterIssuer]}]
    says: must be Issuer or ClusterIssuer, unless group names an external issuer
  - <<: *certificate
    at: spec.secretTemplate.annotations[]
    require: [{key: true, prefix: cert-manager.io/, not: true}, {key: true, in: [cert-manager.io/allow-direct-injection]}]
    says: is an annotation of cert-manager's own, which a secretTemplate cannot set
    from: 1.5.0

  - &issuer
    kinds: [Issuer, ClusterIssuer]
    by: webhook
    source: internal/apis/certmanager/validation/issuer.go
    at: spec
    require: [{among: [acme, ca, selfSigned, vault, venafi], is: equal, value: 1}]
  - {<<: *issuer, at: "spec.acme.solvers[]", require: [{among: [http01, dns01], is: equal, value: 1}]}
  - {<<: *issuer, at: "spec.acme.solvers[].http01", require: [{among: [ingress, gatewayHTTPRoute], is: equal, value: 1}]}
  - {<<: *issuer, at: "spec.acme.solvers[].http01.ingress", when: [{field: ingressClassName}], require: [{field: class, not: true}], from: 1.12.0}
