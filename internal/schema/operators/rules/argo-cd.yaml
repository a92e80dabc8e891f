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

  # Argo CD drops a tool's settings if they are all empty, and takes only one tool.
  - &helm
    <<: *source
    source: pkg/apis/application/v1alpha1/types.go
    when: [{field: helm, as: items, is: at-least, value: 1}]
    require: [{field: kustomize, as: items, is: at-least, value: 1, not: true}]
    says: must not be set together with helm
  - {<<: *helm, at: "spec.sources[]"}
  - &directory
    <<: *helm
    when: [{field: directory.recurse, in: [true]}]
    require: [{among: [helm.valueFiles, helm.values, helm.valuesObject, helm.parameters, helm.releaseName, kustomize.images], is: at-most, value: 0}]
    says: must not set directory together with helm or kustomize
  - {<<: *directory, at: "spec.sources[]"}
