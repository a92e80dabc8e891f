apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: gpus}
spec:
  driver: gpu.example.com
  nodeName: node-a
  pool: {name: rack-a/node-a, generation: 1, resourceSliceCount: 1}
  sharedCounters: [{name: card, counters: {memory: {value: 16Gi}}}]
  devices:
  - name: gpu-0
    attributes: {model: {string: large}, example.com/cores: {int: 8}, shared: {bool: true}, firmware: {version: 1.2.3}}
    capacity: {memory: {value: 16Gi}}
    consumesCounters: [{counterSet: card, counters: {memory: {value: 8Gi}}}]
    taints: [{key: example.com/hot, value: "yes", effect: NoSchedule}]
  - name: gpu-1
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: fabric}
spec:
  driver: net.example.com
  perDeviceNodeSelection: true
  pool: {name: fabric, generation: 0, resourceSliceCount: 2}
  devices:
  - {name: link-0, allNodes: true}
  - {name: link-1, nodeName: node-a}
  - {name: link-2, nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: [a]}]}]}}
---
apiVersion: resource.k8s.io/v1beta1
kind: ResourceSlice
metadata: {name: racks}
spec:
  driver: gpu.example.com
  nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: [a]}]}]}
  pool: {name: racks, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0, basic: {attributes: {model: {string: large}}, capacity: {memory: {value: 16Gi}}}}
---
apiVersion: resource.k8s.io/v1alpha3
kind: ResourceSlice
metadata: {name: everywhere}
spec:
  driver: gpu.example.com
  allNodes: true
  pool: {name: all, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0, basic: {attributes: {firmware: {version: 1.0.0}}, capacity: {memory: 16Gi}}}
---
apiVersion: resource.k8s.io/v1alpha2
kind: ResourceSlice
metadata: {name: named}
driverName: gpu.example.com
nodeName: node-a
namedResources:
  instances: [{name: gpu-0, attributes: [{name: model, string: large}, {name: firmware, version: 1.0.0}]}]
---
apiVersion: resource.k8s.io/v1alpha3
kind: DeviceTaintRule
metadata: {name: hot}
spec:
  deviceSelector: {deviceClassName: gpu, driver: gpu.example.com, pool: rack-a/node-a, device: gpu-0, selectors: [{cel: {expression: "true"}}]}
  taint: {key: example.com/hot, value: "yes", effect: NoExecute}
---
apiVersion: resource.k8s.io/v1alpha2
kind: ResourceClass
metadata: {name: gpu}
driverName: gpu.example.com
parametersRef: {apiGroup: example.com, kind: Settings, name: large, namespace: default}
suitableNodes: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: Exists}]}]}
---
apiVersion: resource.k8s.io/v1alpha2
kind: PodSchedulingContext
metadata: {name: web}
spec: {selectedNode: node-a, potentialNodes: [node-a, node-b]}
---
apiVersion: resource.k8s.io/v1alpha3
kind: PodSchedulingContext
metadata: {name: web}
spec: {selectedNode: node-a, potentialNodes: [node-a, node-b]}
---
apiVersion: resource.k8s.io/v1alpha2
kind: ResourceClaimParameters
metadata: {name: large}
generatedFrom: {apiGroup: example.com, kind: Settings, name: large}
driverRequests: [{driverName: gpu.example.com, vendorParameters: {a: b}, requests: [{namedResources: {selector: "true"}}]}]
---
apiVersion: resource.k8s.io/v1alpha2
kind: ResourceClassParameters
metadata: {name: large}
generatedFrom: {apiGroup: example.com, kind: Settings, name: large, namespace: default}
vendorParameters: [{driverName: gpu.example.com, parameters: {a: b}}]
filters: [{driverName: gpu.example.com, namedResources: {selector: "true"}}]
---
apiVersion: certificates.k8s.io/v1alpha1
kind: ClusterTrustBundle
metadata: {name: roots}
spec:
  trustBundle: |
    -----BEGIN CERTIFICATE-----
    MIIBfDCCASGgAwIBAgIUViIxK3WWYPRmR0fZP9k2mtfdkIkwCgYIKoZIzj0EAwIw
    EjEQMA4GA1UEAwwHZXhhbXBsZTAgFw0yNjEyMjYwODAwNDJaGA8yMTI2MTIwMjA4
    MDA0MlowEjEQMA4GA1UEAwwHZXhhbXBsZTBZMBMGByqGSM49AgEGCCqGSM49AwEH
    A0IABAdZfg+bCtOYoVUFmDnKgtDDyxlLKJY4uw9kgKthwKlG7JXoRrY9ZOVTEpr0
    SaCK+IuBuLHhF2vrLwcON0Pn5tejUzBRMB0GA1UdDgQWBBS5aq0/Mk6KAWrcDNlQ
    ytks1JKqTjAfBgNVHSMEGDAWgBS5aq0/Mk6KAWrcDNlQytks1JKqTjAPBgNVHRMB
    Af8EBTADAQH/MAoGCCqGSM49BAMCA0kAMEYCIQDwC+Q2wp5zKnyyo5vd1KKPcqNK
    YqmzlqTC/Iq4+1jlhAIhAP2DJmV9ZnDqM4hnlOJQkFuWjg5BzfHNPuJhb/rqQQOw
    -----END CERTIFICATE-----
---
apiVersion: certificates.k8s.io/v1beta1
kind: ClusterTrustBundle
metadata: {name: "example.com:mesh:roots"}
spec:
  signerName: example.com/mesh
  trustBundle: |
    -----BEGIN CERTIFICATE-----
    MIIBfDCCASGgAwIBAgIUViIxK3WWYPRmR0fZP9k2mtfdkIkwCgYIKoZIzj0EAwIw
    EjEQMA4GA1UEAwwHZXhhbXBsZTAgFw0yNjEyMjYwODAwNDJaGA8yMTI2MTIwMjA4
    MDA0MlowEjEQMA4GA1UEAwwHZXhhbXBsZTBZMBMGByqGSM49AgEGCCqGSM49AwEH
    A0IABAdZfg+bCtOYoVUFmDnKgtDDyxlLKJY4uw9kgKthwKlG7JXoRrY9ZOVTEpr0
    SaCK+IuBuLHhF2vrLwcON0Pn5tejUzBRMB0GA1UdDgQWBBS5aq0/Mk6KAWrcDNlQ
    ytks1JKqTjAfBgNVHSMEGDAWgBS5aq0/Mk6KAWrcDNlQytks1JKqTjAPBgNVHRMB
    Af8EBTADAQH/MAoGCCqGSM49BAMCA0kAMEYCIQDwC+Q2wp5zKnyyo5vd1KKPcqNK
    YqmzlqTC/Iq4+1jlhAIhAP2DJmV9ZnDqM4hnlOJQkFuWjg5BzfHNPuJhb/rqQQOw
    -----END CERTIFICATE-----
---
apiVersion: certificates.k8s.io/v1alpha1
kind: PodCertificateRequest
metadata: {name: web}
spec:
  signerName: example.com/mesh
  podName: web
  podUID: 123e4567-e89b-12d3-a456-426614174000
  serviceAccountName: web
  serviceAccountUID: 123e4567-e89b-12d3-a456-426614174001
  nodeName: node-a
  nodeUID: 123e4567-e89b-12d3-a456-426614174002
  maxExpirationSeconds: 7200
  pkixPublicKey: MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEB1l+D5sK05ihVQWYOcqC0MPLGUsolji7D2SAq2HAqUbslehGtj1k5VMSmvRJoIr4i4G4seEXa+svBw43Q+fm1w==
  proofOfPossession: MEYCIQDQRToS3U9DL1IamwLbbeCNs6KG7cAvu673pOkNVjw8xwIhAKF11D4zNAzEOIPcSNTkLOYz5tDceie8fBnn1dlwTSdd
---
apiVersion: coordination.k8s.io/v1beta1
kind: LeaseCandidate
metadata: {name: scheduler-a}
spec: {leaseName: scheduler, binaryVersion: 1.34.0, emulationVersion: 1.33.0, strategy: OldestEmulationVersion}
---
apiVersion: coordination.k8s.io/v1alpha2
kind: LeaseCandidate
metadata: {name: scheduler-a}
spec: {leaseName: scheduler, binaryVersion: 1.32.0, strategy: example.com/newest}
---
apiVersion: coordination.k8s.io/v1alpha1
kind: LeaseCandidate
metadata: {name: scheduler-a}
spec: {leaseName: scheduler, binaryVersion: 1.31.0, emulationVersion: 1.31.0, preferredStrategies: [OldestEmulationVersion]}
---
apiVersion: internal.apiserver.k8s.io/v1alpha1
kind: StorageVersion
metadata: {name: apps.deployments}
spec: {}
status: {}
---
apiVersion: storagemigration.k8s.io/v1alpha1
kind: StorageVersionMigration
metadata: {name: secrets}
spec: {resource: {group: apps, version: v1, resource: deployments}}
---
apiVersion: networking.k8s.io/v1alpha1
kind: ClusterCIDR
metadata: {name: rack-a}
spec:
  perNodeHostBits: 8
  ipv4: 10.1.0.0/16
  ipv6: fd00:1::/64
  nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: [a]}]}]}
---
apiVersion: settings.k8s.io/v1alpha1
kind: PodPreset
metadata: {name: cache}
spec:
  selector: {matchLabels: {app: web}}
  env: [{name: CACHE, value: /cache}]
  envFrom: [{configMapRef: {name: cache}}]
  volumeMounts: [{name: cache, mountPath: /cache}]
  volumes: [{name: cache, emptyDir: {}}]
---
apiVersion: auditregistration.k8s.io/v1alpha1
kind: AuditSink
metadata: {name: archive}
spec:
  policy: {level: Metadata, stages: [ResponseComplete]}
  webhook: {throttle: {qps: 10, burst: 15}, clientConfig: {url: "https://127.0.0.1:1/audit"}}
