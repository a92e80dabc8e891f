# The API server's admission writes the object back from its Go type, and so with every required field.
completed: [SecurityContextConstraints]

freely-named:
  [ClusterRole, ClusterRoleBinding, Group, Identity, Image, ImageStream, ImageStreamImport, ImageStreamTag, ImageTag, OAuthClient, Role,
   RoleBinding, User, UserIdentityMapping]

refusals:
  - &route
    kinds: [Route]
    by: server
    source: openshift/library-go pkg/route/validation/validation.go
    require: [{field: spec.to.name}]
  - {<<: *route, at: spec.host, when: [{pattern: .}], require: [{format: dns-name}], says: must be a DNS name in lower case}
  - {<<: *route, at: spec.path, when: [{pattern: .}], require: [{prefix: /}], says: must start with /}
  - &passthrough
    <<: *route
    at: spec.path
    when: [{field: ^spec.tls.termination, in: [passthrough]}]
    require: [{in: [""]}]
    says: must not be set when termination is passthrough
  - {<<: *passthrough, at: spec.tls, require: [{field: certificate, as: length, is: above, value: 0, not: true}]}
  - {<<: *passthrough, at: spec.tls, require: [{field: key, as: length, is: above, value: 0, not: true}]}
  - {<<: *passthrough, at: spec.tls, require: [{field: caCertificate, as: length, is: above, value: 0, not: true}]}
  - {<<: *passthrough, at: spec.tls.insecureEdgeTerminationPolicy, require: [{in: [Allow], not: true}], says: must be None or Redirect when termination is passthrough}
  - <<: *route
    at: spec.tls
    when: [{field: termination, in: [edge, passthrough]}]
    require: [{field: destinationCACertificate, as: length, is: above, value: 0, not: true}]
    says: may be set only when termination is reencrypt
  - {<<: *route, at: spec.tls.termination, require: [{as: lowercase, in: ["", edge, passthrough, reencrypt]}], says: "must be edge, passthrough or reencrypt"}
  - {<<: *route, at: spec.tls.insecureEdgeTerminationPolicy, require: [{in: [None, Allow, Redirect, ""]}], says: "must be None, Allow or Redirect"}
  - {<<: *route, at: spec.to.kind, require: [{in: [Service, ""]}], says: must be Service}
  - &weight {<<: *route, at: spec.to.weight, require: [{is: at-most, value: 256}]}
  - {<<: *weight, at: "spec.alternateBackends[].weight"}
  - {<<: *route, at: spec.alternateBackends, require: [{as: items, is: at-most, value: 3}]}
  - {<<: *route, at: spec.port, require: [{field: targetPort}]}
  - {<<: *route, at: spec.wildcardPolicy, require: [{in: [None, Subdomain, ""]}], says: must be None or Subdomain}
