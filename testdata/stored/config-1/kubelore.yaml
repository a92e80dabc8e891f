# Every key of version 1, as first released.
version: 1
targets: [1.30, 1.33-1.34]
crds: [crds, "git:main:config/crd"]
schemaLocations: [default, schemas]
ignoreMissingSchemas: true
featureGates: {ImageVolume: true}
runtimeConfig: {storage.k8s.io/v1beta1: true}
exclude: [vendor/, "*.tmp.yaml"]
noGitignore: true
allowEmpty: true
render: true
fetchRemote: false
loadOutsideRoot: true
values: [prod.yaml]
set: {replicas: 2, hosts: "{a,b}", list: 'a\,b', first: "a,second=b"}
skip: [Secret]
reject: [apps/v1/DaemonSet]
severity: {suspicious-quantity: error, placeholder: off}
ignore:
  - rule: unknown-field
    kind: apps/v1/Deployment
    name: web-*
    namespace: shop
    path: .spec.replcas
    file: deploy/
    reason: a later change mends it
failOn: warning
baseline: known.json
upgrade: {from: 1.30, to: 1.34}
docs:
  sensitive: ["*token*"]
diff:
  failOn: review
  accept:
    - {apiVersion: example.com/v1, kind: Backup, path: .spec.paused, change: removed, reason: replaced by suspend}
