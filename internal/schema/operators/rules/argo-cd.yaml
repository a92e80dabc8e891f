refusals:
  - &application
    kinds: [Application]
    by: controller
    source: util/argo/argo.go
    at: spec.destination
    require: [{field: server, pattern: .}, {field: name, pattern: .}]
    says: needs a server or a name
  - {<<: *application, when: [{field: server, pattern: .}], require: [{field: name, pattern: ., not: true}], says: must not be set together with server}
  - &source
    <<: *application
    at: spec.source
    when: [{field: ^spec.sources, not: true}, {field: repoURL, prefix: "oci://", not: true}]
    require: [{field: path}, {field: chart}]
    says: needs a path or a chart
  - {<<: *source, at: "spec.sources[]", when: [{field: repoURL, prefix: "oci://", not: true}], require: [{field: path}, {field: chart}, {field: ref}],
     says: "needs a path, a chart or a ref"}
  - &revision {<<: *source, when: [{field: chart, pattern: .}], require: [{field: targetRevision, pattern: .}], says: is required for a chart}
  - {<<: *revision, at: "spec.sources[]"}
  - &tool
    <<: *source
    source: pkg/apis/application/v1alpha1/types.go
    when: []
    require: [{among: [helm, kustomize, directory, plugin], is: at-most, value: 1}]
    says: ""
  - {<<: *tool, at: "spec.sources[]"}
