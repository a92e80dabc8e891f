apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: guard}
webhooks:
- name: guard.example.com
  sideEffects: None
  timeoutSeconds: 5
  clientConfig: {service: {name: guard, namespace: shop}}
  admissionReviewVersions:
  - v1beta1
  failurePolicy: Ignore
  matchPolicy: Exact
- name: other.example.com
  sideEffects: NoneOnDryRun
  failurePolicy: Fail
  clientConfig: {service: {name: guard, namespace: shop}}
  admissionReviewVersions:
  - v1beta1
  matchPolicy: Exact
  timeoutSeconds: 30
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: no-selector}
spec: {minAvailable: 1}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: batch}
spec:
  type: Limited
  limited: {nominalConcurrencyShares: 5, limitResponse: {type: Reject}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: zero}
spec:
  type: Limited
  limited: {limitResponse: {type: Reject}, nominalConcurrencyShares: 30}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: batch}
spec: {priorityLevelConfiguration: {name: batch}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: readers}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
subjects: [{kind: User, name: reader}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: alpha}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: web, namespace: shop}]
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: sandbox
---
apiVersion: authorization.k8s.io/v1
kind: SubjectAccessReview
spec: {user: reader, groups: [readers], nonResourceAttributes: {path: /healthz, verb: get}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disk.example.com}
spec: {attachRequired: false}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disk.example.com
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader}
spec: {holderIdentity: a}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.metrics.example.com}
spec: {group: metrics.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10}
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: example}
spec:
  signerName: example.com/signer
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlITE1IUUNBUUF3RWpFUU1BNEdBMVVFQXd3SFpYaGhiWEJzWlRCWk1CTUdCeXFHU000OUFnRUdDQ3FHU000OQpBd0VIQTBJQUJNNmdIZGorWVQyanRxVkdvT0Y2ZUxjVjRKTC9ZVHZyVW5sYVgvWFEzK2tMdG02K1BtTWtrNk5YCnR0eDFHSkRackh3L1ZsZlQ3MWxBRkZYWHBIRGRrS0dnQURBS0JnZ3Foa2pPUFFRREFnTkhBREJFQWlBMjUwblIKUlhoUUVLSlJPQVdsajZHbHcwQ0xEUmVSQWNXNXg0eWN2dzc3QWdJZ1haUTVtVW5WNHFnN3ppTVNXWWxLQklNeApUaVVYbWFIb3htOWM4UEJBM0xNPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
  usages:
  - "digital signature"
  - "key encipherment"
