# What a small but real object of a built-in type has, beyond the fields that its schema requires.
# A key is a type's short name, perhaps after its version. Fields that a release lacks or deprecates are dropped,
# and {} stands for the smallest value of the field's own type.

# Workloads
Pod: {spec: {}}
PodSpec: {containers: [{name: app, image: "nginx:1.27"}]}
PodTemplate: {template: {spec: {}}}
LabelSelector: &selector {matchLabels: &labels {app: example}}
Deployment: &workload {spec: {selector: *selector, template: &template {metadata: {labels: *labels}, spec: {}}}}
DaemonSet: *workload
ReplicaSet: *workload
StatefulSet: {spec: {serviceName: example, selector: *selector, template: *template}}
ReplicationController: {spec: {selector: *labels, template: *template}}
Job: &job {spec: {template: {spec: {restartPolicy: Never, containers: [{name: task, image: "busybox:1.37", command: [date]}]}}}}
CronJob: {spec: {schedule: "0 3 * * *", jobTemplate: *job}}
ControllerRevision: {revision: 1, data: {spec: {}}}
HorizontalPodAutoscaler: {spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: example}, maxReplicas: 5}}
PodDisruptionBudget: {spec: {maxUnavailable: 1, selector: {}}}
PodPreset: {spec: {selector: {}, env: [{name: MODE, value: example}]}}
PriorityClass: {value: 1000}
RuntimeClass: {handler: runc, spec: {runtimeHandler: runc}}
Binding: {target: {kind: Node, name: node-1}}
Workload: {spec: {podGroups: [{name: workers, policy: {basic: {}}}], podGroupTemplates: [{name: workers, schedulingPolicy: {basic: {}}}]}}
PodGroup: {spec: {podGroupTemplateRef: {workload: {workloadName: example, podGroupTemplateName: workers}}, schedulingPolicy: {basic: {}}}}

# Configuration and storage
ConfigMap: {data: {greeting: hello}}
Secret: {type: Opaque}
LimitRange: {spec: {limits: [{type: Container, default: {memory: 256Mi}}]}}
ResourceQuota: {spec: {hard: {pods: "10"}}}
PersistentVolumeClaim: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
PersistentVolume: {spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: csi.example.com, volumeHandle: volume-1}}}
StorageClass: {provisioner: csi.example.com}
CSIDriver: {metadata: {name: csi.example.com}, spec: {}}
CSINode: {spec: {drivers: [{name: csi.example.com, nodeID: node-1}]}}
VolumeAttachment: {spec: {attacher: csi.example.com, nodeName: node-1, source: {persistentVolumeName: example}}}
VolumeAttributesClass: {driverName: csi.example.com, parameters: {iops: "3000"}}

# Networking
Service: {spec: {selector: *labels, ports: [{port: 80}]}}
Endpoints: {subsets: [{addresses: [{ip: 10.0.0.1}], ports: [{port: 80}]}]}
EndpointSlice: {addressType: IPv4, endpoints: [{addresses: [10.0.0.1]}], ports: [{port: 80}]}
Ingress: {spec: {backend: {serviceName: example, servicePort: 80}, defaultBackend: {service: {name: example, port: {number: 80}}}}}
IngressClass: {spec: {controller: example.com/ingress}}
NetworkPolicy: {spec: {podSelector: {}, policyTypes: [Ingress]}}
IPAddress: {metadata: {name: 10.96.0.10}, spec: {parentRef: {resource: services, namespace: default, name: example}}}
ServiceCIDR: {spec: {cidrs: [10.100.0.0/16]}}
ClusterCIDR: {spec: {perNodeHostBits: 8, ipv4: 10.100.0.0/16}}

# Access
Role: &role {rules: [{apiGroups: [""], resources: [pods], verbs: [get, list]}]}
ClusterRole: *role
RoleBinding: {roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: example}, subjects: &subjects [{kind: ServiceAccount, name: example, namespace: default}]}
ClusterRoleBinding: {roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: example}, subjects: *subjects}
SubjectAccessReview: {metadata: null, spec: {user: example, resourceAttributes: &attributes {verb: get, resource: pods}}}
LocalSubjectAccessReview: {metadata: {namespace: default}, spec: {user: example, resourceAttributes: {namespace: default, verb: get, resource: pods}}}
SelfSubjectAccessReview: {metadata: null, spec: {resourceAttributes: *attributes}}
SelfSubjectRulesReview: {metadata: null, spec: {namespace: default}}
SelfSubjectReview: {metadata: null}
TokenReview: {metadata: null, spec: {token: example}}
PodSecurityPolicy: {spec: {seLinux: &any {rule: RunAsAny}, runAsUser: *any, supplementalGroups: *any, fsGroup: *any}}
# The keys of these requests and this certificate were thrown away.
CertificateSigningRequest:
  spec:
    signerName: example.com/signer
    usages: [client auth]
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHUk1FVUNBUUF3RWpFUU1BNEdBMVVFQXd3SFpYaGhiWEJzWlRBcU1BVUdBeXRsY0FNaEFGNE00WnoxVU5lSwphSHZJKzd6ODVRaVlZM1gxd2xGOG94bU9NUWVMYWpBam9BQXdCUVlESzJWd0EwRUFFMnU4Vk5TQ1dvcWxxUTFPCndmZGk2dCtrOUZFWFBXRmp1NFVBM2NTN0xWNG9XQ3ZIei9PS0xHVWJYQkQvYVhzRzFjQXBwU1FWYTM4UVpObEgKM2o4Z0FBPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
PodCertificateRequestSpec:
  signerName: example.com/signer
  pkixPublicKey: MCowBQYDK2VwAyEA9uhA+xvjjTwISs2o3lvununZydkgMqFKy7/x9pGS/Os=
  proofOfPossession: 5I0i4lPS41tssGed5xxL/GFHQSGr4R9QwrmZv7gGzyV26g1xaeTihTn4Escfu80dIiI9vqQrGy45ct36GnG/DA==
  stubPKCS10Request: MH8wMwIBADAAMCowBQYDK2VwAyEA9uhA+xvjjTwISs2o3lvununZydkgMqFKy7/x9pGS/OugADAFBgMrZXADQQAeZvzqk1eY7tI4BuBLIOHWa/6RPGPvoPsLjUZzU/h/VH5uOEaS1vXMCLpUYh7scTdT0I2YZrlP4TbSVDQsF0YA
ClusterTrustBundle:
  spec:
    trustBundle: |
      -----BEGIN CERTIFICATE-----
      MIIBOjCB7aADAgECAhRiNkMTja8dmvbn9QhvIjDcBqg04DAFBgMrZXAwEjEQMA4G
      A1UEAwwHZXhhbXBsZTAgFw0yNjEyMjUxMjAzMDVaGA8yMTI2MTIwMTEyMDMwNVow
      EjEQMA4GA1UEAwwHZXhhbXBsZTAqMAUGAytlcAMhAKOSZtvIW/4knFmLCprK0Rpt
      OKSkB/9x0ClHT29A+Ifzo1MwUTAdBgNVHQ4EFgQUh2LPsD/PvY09dwOIt7mXrv2R
      XUIwHwYDVR0jBBgwFoAUh2LPsD/PvY09dwOIt7mXrv2RXUIwDwYDVR0TAQH/BAUw
      AwEB/zAFBgMrZXADQQCk7HnTP5LbrD5zQZTdeIzDY3zndJTSRcyZy/JOVn8hkEZu
      JfLUwls1bYWwadKPuLRf5i6bFPcn68MSHV1959EI
      -----END CERTIFICATE-----

# Extending the API
CustomResourceDefinition:
  metadata: {name: widgets.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: &names {kind: Widget, plural: widgets}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
v1beta1.CustomResourceDefinition: {metadata: {name: widgets.example.com}, spec: {group: example.com, scope: Namespaced, names: *names, version: v1, versions: [{name: v1, served: true, storage: true}]}}
APIService: {metadata: {name: v1.example.com}, spec: {group: example.com, version: v1, service: &service {namespace: default, name: example}, groupPriorityMinimum: 1000, versionPriority: 10}}
ValidatingWebhookConfiguration: &webhooks
  webhooks:
    - name: pods.example.com
      clientConfig: {service: *service}
      rules: &rules [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
      sideEffects: None
      admissionReviewVersions: [v1, v1beta1]
MutatingWebhookConfiguration: *webhooks
ValidatingAdmissionPolicy: {spec: {matchConstraints: {resourceRules: *rules}, validations: [{expression: has(object.metadata.labels)}]}}
ValidatingAdmissionPolicyBinding: {spec: {policyName: example, validationActions: [Deny]}}
MutatingAdmissionPolicy:
  spec:
    matchConstraints: {resourceRules: *rules}
    reinvocationPolicy: Never
    mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{spec: Object.spec{hostNetwork: false}}"}}]
MutatingAdmissionPolicyBinding: {spec: {policyName: example}}
AuditSink: {spec: {policy: {level: Metadata, stages: [ResponseComplete]}, webhook: {clientConfig: {service: *service}}}}
FlowSchema: {spec: {priorityLevelConfiguration: {name: global-default}}}
PriorityLevelConfiguration: {spec: {type: Limited, limited: {assuredConcurrencyShares: 10, nominalConcurrencyShares: 10, limitResponse: {type: Reject}}}}

# Devices
DeviceClass: {spec: {selectors: [{cel: {expression: "device.driver == 'gpu.example.com'"}}]}}
ResourceClaim: {spec: {}}
ResourceClaimTemplate: {spec: {spec: {}}}
ResourceClaimSpec: {resourceClassName: example, devices: {requests: [{name: gpu, deviceClassName: example, exactly: {deviceClassName: example}}]}}
ResourceClass: {driverName: gpu.example.com}
ResourceSlice: {nodeName: node-1, driverName: gpu.example.com, namedResources: {instances: [{name: gpu-0}]}, spec: {driver: gpu.example.com, nodeName: node-1, pool: {name: node-1, generation: 1, resourceSliceCount: 1}}}
DeviceTaintRule: {spec: {deviceSelector: {driver: gpu.example.com}, taint: {key: example.com/broken, effect: NoSchedule}}}
ResourcePoolStatusRequest: {spec: {driver: gpu.example.com}}

# The cluster's own records
Event:
  metadata: {name: example, namespace: default}
  involvedObject: &pod {kind: Pod, namespace: default, name: example}
  regarding: *pod
  eventTime: "2024-01-01T00:00:00.000000Z"
  type: Normal
  reason: Started
  action: Start
  reportingController: example.com/controller
  reportingComponent: example.com/controller
  reportingInstance: controller-1
Lease: {spec: {holderIdentity: example, leaseDurationSeconds: 15}}
LeaseCandidate: {spec: {leaseName: example, binaryVersion: 1.31.0, emulationVersion: 1.31.0, strategy: OldestEmulationVersion, preferredStrategies: [OldestEmulationVersion]}}
StorageVersion: {metadata: {name: example.com.widgets}}
StorageVersionMigration: {spec: {resource: {group: example.com, version: v1, resource: widgets}}}
