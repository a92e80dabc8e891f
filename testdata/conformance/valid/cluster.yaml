apiVersion: v1
kind: Namespace
metadata: {name: shop}
spec: {finalizers: [kubernetes]}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web}
secrets: [{name: token}]
imagePullSecrets: [{name: login}]
---
apiVersion: v1
kind: Node
metadata: {name: node-1}
spec: {podCIDR: 10.1.0.0/24, podCIDRs: [10.1.0.0/24], taints: [{key: gpu, value: "yes", effect: NoSchedule}]}
---
apiVersion: v1
kind: Event
metadata: {name: web.1, namespace: default}
involvedObject: {kind: Pod, name: web, namespace: default}
reason: Started
---
apiVersion: events.k8s.io/v1
kind: Event
metadata: {name: web.2, namespace: default}
eventTime: "2030-01-31T12:00:00.000000Z"
reportingController: example.com/shop
reportingInstance: a
action: Start
reason: Started
type: Normal
regarding: {kind: Pod, name: web, namespace: default}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: shop}
spec: {hard: {pods: 10, requests.cpu: 4, limits.memory: 8Gi, count/jobs.batch: 5, services: 3}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: scoped}
spec:
  hard: {pods: 10, cpu: 4}
  scopes: [NotTerminating]
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: shop}
spec:
  limits:
  - {type: Container, min: {cpu: 100m}, defaultRequest: {cpu: 200m}, default: {cpu: 500m}, max: {cpu: 2}, maxLimitRequestRatio: {cpu: 4}}
  - {type: Pod, max: {memory: 4Gi}}
  - {type: PersistentVolumeClaim, min: {storage: 1Gi}, max: {storage: 10Gi}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules: [{apiGroups: [""], resources: [pods], verbs: [get], resourceNames: [web]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "example:reader"}
rules: [{nonResourceURLs: [/healthz], verbs: [get]}]
aggregationRule: {clusterRoleSelectors: [{matchExpressions: [{key: a, operator: In, values: [b]}]}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
subjects: [{kind: ServiceAccount, name: web}, {kind: Group, name: shop, apiGroup: rbac.authorization.k8s.io}]
---
apiVersion: rbac.authorization.k8s.io/v1beta1
kind: ClusterRoleBinding
metadata: {name: reader}
roleRef: {kind: ClusterRole, name: reader}
subjects: [{kind: ServiceAccount, name: web, namespace: shop}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: reader}
roleRef: {kind: ClusterRole, name: reader}
subjects: [{kind: User, name: example}]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader}
spec: {holderIdentity: a, leaseDurationSeconds: 15}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: sandbox
overhead: {podFixed: {cpu: 100m}}
scheduling: {nodeSelector: {a: b}, tolerations: [{key: a, operator: Exists}]}
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: web}
spec:
  signerName: example.com/signer
  usages: [client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlITE1IUUNBUUF3RWpFUU1BNEdBMVVFQXd3SFpYaGhiWEJzWlRCWk1CTUdCeXFHU000OUFnRUdDQ3FHU000OQpBd0VIQTBJQUJKUTlpNjA0SGlTVkRqQlltVTFtZStHeFlIOEhZQk5XZnZpb1RnMFVtV0dDdTVPSzJEVGZqNWRJCndvWjVBOWtqOEFSVFNlUHFURnJ3OFlCelZtUmp2TCtnQURBS0JnZ3Foa2pPUFFRREFnTkhBREJFQWlCSXhSc1oKMUV6bXBZWTBwdGNtd1NWbFRybGZEN2hJK21IVHlxVmxkQmZvRndJZ0VpNUtZSEdVU0lVVHBYeGsrUzJvYXFtQgpSZEZYK0tycXArM21WbnpMT3FrPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
---
apiVersion: certificates.k8s.io/v1beta1
kind: CertificateSigningRequest
metadata: {name: web}
spec:
  signerName: example.com/signer
  usages: [client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlITE1IUUNBUUF3RWpFUU1BNEdBMVVFQXd3SFpYaGhiWEJzWlRCWk1CTUdCeXFHU000OUFnRUdDQ3FHU000OQpBd0VIQTBJQUJKUTlpNjA0SGlTVkRqQlltVTFtZStHeFlIOEhZQk5XZnZpb1RnMFVtV0dDdTVPSzJEVGZqNWRJCndvWjVBOWtqOEFSVFNlUHFURnJ3OFlCelZtUmp2TCtnQURBS0JnZ3Foa2pPUFFRREFnTkhBREJFQWlCSXhSc1oKMUV6bXBZWTBwdGNtd1NWbFRybGZEN2hJK21IVHlxVmxkQmZvRndJZ0VpNUtZSEdVU0lVVHBYeGsrUzJvYXFtQgpSZEZYK0tycXArM21WbnpMT3FrPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
---
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata: {name: strict}
spec:
  runAsUser: {rule: MustRunAs, ranges: [{min: 1, max: 100}]}
  seLinux: {rule: RunAsAny}
  fsGroup: {rule: MayRunAs, ranges: [{min: 1, max: 100}]}
  supplementalGroups: {rule: RunAsAny}
  volumes: [configMap, hostPath]
  hostPorts: [{min: 80, max: 90}]
  allowedHostPaths: [{pathPrefix: /var/log}]
  requiredDropCapabilities: [ALL]
  forbiddenSysctls: [kernel.*]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: shop}
spec:
  matchingPrecedence: 500
  priorityLevelConfiguration: {name: shop}
  distinguisherMethod: {type: ByUser}
  rules:
  - subjects: [{kind: ServiceAccount, serviceAccount: {namespace: shop, name: "*"}}, {kind: Group, group: {name: shop}}]
    resourceRules: [{verbs: [get], apiGroups: ["*"], resources: [pods], namespaces: [shop]}]
    nonResourceRules: [{verbs: ["*"], nonResourceURLs: [/debug/*]}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: shop}
spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 16, handSize: 4, queueLengthLimit: 50}}}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta1
kind: FlowSchema
metadata: {name: shop}
spec:
  matchingPrecedence: 500
  priorityLevelConfiguration: {name: shop}
  distinguisherMethod: {type: ByUser}
  rules:
  - subjects: [{kind: ServiceAccount, serviceAccount: {namespace: shop, name: "*"}}, {kind: Group, group: {name: shop}}]
    resourceRules: [{verbs: [get], apiGroups: ["*"], resources: [pods], namespaces: [shop]}]
    nonResourceRules: [{verbs: ["*"], nonResourceURLs: [/debug/*]}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta1
kind: PriorityLevelConfiguration
metadata: {name: shop}
spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 16, handSize: 4, queueLengthLimit: 50}}}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec:
  selectors: [{cel: {expression: device.driver == "gpu.example.com"}}]
  config: [{opaque: {driver: gpu.example.com, parameters: {a: b}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpu}
spec:
  devices:
    requests:
    - {name: first, exactly: {deviceClassName: gpu, allocationMode: ExactCount, count: 2}}
    - {name: second, firstAvailable: [{name: large, deviceClassName: gpu}]}
    constraints: [{requests: [first, second/large], matchAttribute: example.com/model}]
    config: [{requests: [first], opaque: {driver: gpu.example.com, parameters: {a: b}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  metadata: {labels: {a: b}}
  spec: {devices: {requests: [{name: first, exactly: {deviceClassName: gpu}}]}}
