stand-ins:
  - - {when: [{format: url}], require: [{as: scheme, in: ["", file, http, https, oci]}]}
    - {when: [{format: url, not: true}], require: [{format: url-without-scheme}]}
  - - {when: [{prefix: "unix://"}], require: [{prefix: "unix:///"}, {prefix: "unix://@"}]}

refusals:
  - &route
    kinds: [VirtualService]
    at: spec.http[]
    by: webhook
    source: pkg/config/validation/virtualservice.go
    when: [{field: redirect, not: true}, {field: directResponse, not: true}, {field: delegate, not: true}]
    require: [&routes {field: route, as: items, is: at-least, value: 1}]
    says: is required, unless the rule has a redirect, a directResponse or a delegate
  - <<: *route
    when: [*routes]
    require: [{among: [redirect, directResponse, delegate], is: at-most, value: 0}]
    says: has a route, and so cannot have a redirect, a directResponse or a delegate
  - {<<: *route, when: [{field: redirect}], require: [{field: rewrite, not: true}], says: ""}
  - {<<: *route, when: [{field: redirect}], require: [{field: fault, not: true}], says: ""}

  - &service
    kinds: [VirtualService]
    by: webhook
    source: pkg/config/validation/validation.go
    at: spec
    require: [{field: http, as: items, is: at-least, value: 1}, {field: tcp, as: items, is: at-least, value: 1}, {field: tls, as: items, is: at-least, value: 1}]
    says: needs at least one rule in http, tcp or tls
  - {<<: *service, when: [{field: gateways, as: items, is: at-least, value: 1}], require: [{field: hosts, as: items, is: at-least, value: 1}],
     says: is required in a VirtualService that names gateways}
  - {<<: *service, at: "spec.hosts[]", require: [{unique: [""]}], says: repeats an earlier host}
  - <<: *service
    at: spec.hosts[]
    when: [{field: ^spec.gateways, as: items, is: at-least, value: 1, not: true}]
    require: [{in: ["*"], not: true}]
    says: may be * only in a VirtualService that names a gateway
  - {<<: *service, at: "spec.tcp[]", require: [*routes], says: is required}
  - {<<: *service, at: "spec.tls[]", require: [*routes], says: is required}
  - <<: *service
    at: spec.http[].route
    when: [{as: items, is: above, value: 1}]
    require: [{as: items, where: [{field: weight, in: [0], not: true}, {field: weight}], is: at-least, value: 1}]
    says: has several destinations, so one of them needs a weight above 0
  - <<: *service
    at: spec.http[].retries
    when: [{among: [perTryTimeout, retryRemoteLocalities], is: at-least, value: 1}]
    require: [&attempts {field: attempts, is: at-least, value: 1}]
    says: must be at least 1 when retries have other settings
  - {<<: *service, at: "spec.http[].retries", when: [{field: retryOn, pattern: .}], require: [*attempts], says: must be at least 1 when retries have other settings}
  - {<<: *service, at: "spec.http[].redirect.redirectCode", require: [{as: lowercase, pattern: '^(0|3\d\d)$'}], says: must be between 300 and 399}
  - {<<: *service, at: "spec.http[].fault", require: [{field: abort}, {field: delay}], says: ""}

  - &gateway
    kinds: [Gateway]
    by: webhook
    source: pkg/config/validation/validation.go
    at: spec
    require: [{field: servers, as: items, is: at-least, value: 1}]
  - {<<: *gateway, at: metadata.name, require: [{contains: ., not: true}]}
  - {<<: *gateway, at: "spec.servers[]", when: [{field: port.name}], require: [{unique: [port.name]}]}
  - {<<: *gateway, at: "spec.servers[]", when: [{field: port.protocol, as: lowercase, in: [https, tls]}], require: [{field: tls}]}
  - <<: *gateway
    at: spec.servers[].tls
    when: [{field: mode, in: [SIMPLE, MUTUAL]}]
    require: [{field: credentialName}, {field: credentialNames}, {field: serverCertificate}, {field: tlsCertificates}]
  - <<: *gateway
    at: spec.servers[].tls
    when: [{field: mode, in: [ISTIO_MUTUAL]}]
    require: [{field: credentialName, pattern: ., not: true}]
    says: must not be set when mode is ISTIO_MUTUAL
    from: 1.13.0
  - {<<: *gateway, kinds: [DestinationRule], at: "spec.subsets[].name", require: [{pattern: '^[a-zA-Z0-9]([-a-zA-Z0-9]{0,61}[a-zA-Z0-9])?$'}],
     says: "must be a DNS label: at most 63 letters, digits and inner hyphens"}
