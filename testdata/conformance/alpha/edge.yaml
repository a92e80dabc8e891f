{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1}}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, pool: {name: a, generation: 1, resourceSliceCount: 1}}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    allNodes: true}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    allNodes: false}}
---
{apiVersion: resource.k8s.io/v1beta1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    allNodes: false}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 0}}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a//b, generation: 1, resourceSliceCount: 1}}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    devices: [{name: a}, {name: a}]}}
---
{apiVersion: resource.k8s.io/v1beta1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    devices: [{name: a}]}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    devices: [{name: a, nodeName: a}]}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, pool: {name: a, generation: 1, resourceSliceCount: 1}, perDeviceNodeSelection: true,
    devices: [{name: a}]}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    devices: [{name: a, attributes: {a-b: {int: 1}}}]}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    devices: [{name: a, attributes: {a: {}}}]}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    devices: [{name: a, attributes: {a: {int: 1, bool: true}}}]}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    devices: [{name: a, attributes: {a: {version: '1.2'}}}]}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    devices: [{name: a, attributes: {a: {version: 1.2.3-rc.1+a}}}]}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    devices: [{name: a, consumesCounters: [{counterSet: a, counters: {a: {value: '1'}}}]}]}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1},
    devices: [{name: a, taints: [{key: a, effect: None}]}]}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: a.b, pool: {name: a, generation: 1, resourceSliceCount: 1}, nodeSelector: {
      nodeSelectorTerms: [{}, {}]}}}
---
{apiVersion: resource.k8s.io/v1alpha3, kind: DeviceTaintRule, metadata: {name: a}, spec: {taint: {key: a}}}
---
{apiVersion: resource.k8s.io/v1alpha3, kind: DeviceTaintRule, metadata: {name: a}, spec: {deviceSelector: {device: a.b}, taint: {key: a, effect: NoSchedule}}}
---
{apiVersion: resource.k8s.io/v1alpha2, kind: ResourceClass, metadata: {name: a}}
---
{apiVersion: resource.k8s.io/v1alpha2, kind: PodSchedulingContext, metadata: {name: a}, spec: {potentialNodes: [a, a]}}
---
{apiVersion: resource.k8s.io/v1alpha2, kind: ResourceSlice, metadata: {name: a}, driverName: a.b}
---
{apiVersion: resource.k8s.io/v1alpha2, kind: ResourceClaimParameters, metadata: {name: a}, driverRequests: [{driverName: a.b, requests: [{namedResources: {
            selector: a}}]}]}
---
{apiVersion: resource.k8s.io/v1alpha2, kind: ResourceClassParameters, metadata: {name: a}, vendorParameters: [{}]}
---
{apiVersion: certificates.k8s.io/v1alpha1, kind: ClusterTrustBundle, metadata: {name: a}, spec: {trustBundle: a}}
---
{apiVersion: certificates.k8s.io/v1alpha1, kind: ClusterTrustBundle, metadata: {name: a}, spec: {trustBundle: '-----BEGIN CERTIFICATE-----

      MIIBcjCCARigAwIBAgIUeNxmdZoPrTc9wZyBdu5zcQQ/Tz0wCgYIKoZIzj0EAwIw

      DzENMAsGA1UEAwwEbGVhZjAgFw0yNjEyMjYwODAwNDJaGA8yMTI2MTIwMjA4MDA0

      MlowDzENMAsGA1UEAwwEbGVhZjBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABAdZ

      fg+bCtOYoVUFmDnKgtDDyxlLKJY4uw9kgKthwKlG7JXoRrY9ZOVTEpr0SaCK+IuB

      uLHhF2vrLwcON0Pn5tejUDBOMB0GA1UdDgQWBBS5aq0/Mk6KAWrcDNlQytks1JKq

      TjAfBgNVHSMEGDAWgBS5aq0/Mk6KAWrcDNlQytks1JKqTjAMBgNVHRMBAf8EAjAA

      MAoGCCqGSM49BAMCA0gAMEUCIEbETsYnAGK+Nsy5zqnV5AYnsy1MosV9RhNbjFTk

      Sm2RAiEAsDR8gcIubnQtceB9uhsjCUdXxJKePLcsfHdKTGWJnNM=

      -----END CERTIFICATE-----

      '}}
---
{apiVersion: certificates.k8s.io/v1alpha1, kind: ClusterTrustBundle, metadata: {name: a}, spec: {signerName: example.com/a, trustBundle: '-----BEGIN CERTIFICATE-----

      MIIBfDCCASGgAwIBAgIUViIxK3WWYPRmR0fZP9k2mtfdkIkwCgYIKoZIzj0EAwIw

      EjEQMA4GA1UEAwwHZXhhbXBsZTAgFw0yNjEyMjYwODAwNDJaGA8yMTI2MTIwMjA4

      MDA0MlowEjEQMA4GA1UEAwwHZXhhbXBsZTBZMBMGByqGSM49AgEGCCqGSM49AwEH

      A0IABAdZfg+bCtOYoVUFmDnKgtDDyxlLKJY4uw9kgKthwKlG7JXoRrY9ZOVTEpr0

      SaCK+IuBuLHhF2vrLwcON0Pn5tejUzBRMB0GA1UdDgQWBBS5aq0/Mk6KAWrcDNlQ

      ytks1JKqTjAfBgNVHSMEGDAWgBS5aq0/Mk6KAWrcDNlQytks1JKqTjAPBgNVHRMB

      Af8EBTADAQH/MAoGCCqGSM49BAMCA0kAMEYCIQDwC+Q2wp5zKnyyo5vd1KKPcqNK

      YqmzlqTC/Iq4+1jlhAIhAP2DJmV9ZnDqM4hnlOJQkFuWjg5BzfHNPuJhb/rqQQOw

      -----END CERTIFICATE-----

      '}}
---
{apiVersion: certificates.k8s.io/v1alpha1, kind: PodCertificateRequest, metadata: {name: web}, spec: {signerName: example.com/mesh, podName: web, podUID: 123e4567-e89b-12d3-a456-426614174000,
    serviceAccountName: web, serviceAccountUID: 123e4567-e89b-12d3-a456-426614174001, nodeName: node-a, nodeUID: 123e4567-e89b-12d3-a456-426614174002, maxExpirationSeconds: 3599,
    pkixPublicKey: MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEB1l+D5sK05ihVQWYOcqC0MPLGUsolji7D2SAq2HAqUbslehGtj1k5VMSmvRJoIr4i4G4seEXa+svBw43Q+fm1w==, proofOfPossession: MEYCIQDQRToS3U9DL1IamwLbbeCNs6KG7cAvu673pOkNVjw8xwIhAKF11D4zNAzEOIPcSNTkLOYz5tDceie8fBnn1dlwTSdd}}
---
{apiVersion: coordination.k8s.io/v1beta1, kind: LeaseCandidate, metadata: {name: a}, spec: {leaseName: a, binaryVersion: v1.34.0, strategy: a.b/c}}
---
{apiVersion: coordination.k8s.io/v1beta1, kind: LeaseCandidate, metadata: {name: a}, spec: {leaseName: a, binaryVersion: 1.34.0, strategy: a}}
---
{apiVersion: coordination.k8s.io/v1beta1, kind: LeaseCandidate, metadata: {name: a}, spec: {leaseName: a, binaryVersion: 1.34.0, strategy: OldestEmulationVersion}}
---
{apiVersion: coordination.k8s.io/v1beta1, kind: LeaseCandidate, metadata: {name: a}, spec: {leaseName: a, binaryVersion: 1.33.0, emulationVersion: 1.34.0,
    strategy: a.b/c}}
---
{apiVersion: internal.apiserver.k8s.io/v1alpha1, kind: StorageVersion, metadata: {name: pods}, spec: {}, status: {}}
---
{apiVersion: storagemigration.k8s.io/v1alpha1, kind: StorageVersionMigration, metadata: {name: a}, spec: {resource: {resource: pods}}}
---
{apiVersion: networking.k8s.io/v1alpha1, kind: ClusterCIDR, metadata: {name: a}, spec: {perNodeHostBits: 8}}
---
{apiVersion: networking.k8s.io/v1alpha1, kind: ClusterCIDR, metadata: {name: a}, spec: {perNodeHostBits: 9, ipv4: 10.0.0.0/24}}
---
{apiVersion: networking.k8s.io/v1alpha1, kind: ClusterCIDR, metadata: {name: a}, spec: {perNodeHostBits: 8, ipv4: 10.0.0.0/24}}
---
{apiVersion: networking.k8s.io/v1alpha1, kind: ClusterCIDR, metadata: {name: a}, spec: {perNodeHostBits: 8, ipv6: 10.0.0.0/16}}
---
{apiVersion: settings.k8s.io/v1alpha1, kind: PodPreset, metadata: {name: a}, spec: {}}
---
{apiVersion: settings.k8s.io/v1alpha1, kind: PodPreset, metadata: {name: a}, spec: {volumeMounts: [{name: a, mountPath: /a}]}}
---
{apiVersion: auditregistration.k8s.io/v1alpha1, kind: AuditSink, metadata: {name: a}, spec: {policy: {level: Metadata, stages: [Late]}, webhook: {clientConfig: {
        url: 'https://127.0.0.1:1'}}}}
---
{apiVersion: authorization.k8s.io/v1, kind: SelfSubjectRulesReview, metadata: {name: a}, spec: {}}
