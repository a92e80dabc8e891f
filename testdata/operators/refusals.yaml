apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: good}
spec: {secretName: web, issuerRef: {name: ca, kind: AWSPCAIssuer, group: awspca.cert-manager.io}, duration: 1h,
  renewBefore: 5m, ipAddresses: ["::1"], privateKey: {algorithm: ECDSA, size: 256}}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: nameless}
spec: {secretName: Web, issuerRef: {name: ca, kind: Clusterissuer}, duration: 90d, privateKey: {size: 256}}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: renewal}
spec: {secretName: web, issuerRef: {name: ca}, duration: 2h, renewBefore: 3h, renewBeforePercentage: 30,
  ipAddresses: [10.0.0], emailAddresses: [nobody], privateKey: {algorithm: ECDSA, size: 2048}, secretTemplate: {annotations: {cert-manager.io/a: b}}}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: common-name}
spec: {secretName: web, issuerRef: {name: ca}, renewBefore: 2200h,
  commonName: a-name-of-more-than-sixty-four-bytes.some-namespace.svc.cluster.local}
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: good}
spec: {selfSigned: {}}
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: solvers}
spec: {ca: {secretName: a}, acme: {server: "https://example.com", privateKeySecretRef: {name: a},
  solvers: [{selector: {}}, {http01: {}}, {http01: {ingress: {class: a, ingressClassName: a}}}]}}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: good}
spec: {hosts: ["*"], gateways: [edge], http: [{delegate: {name: a}}, {redirect: {uri: /, redirectCode: 308}},
  {route: [{destination: {host: a}, weight: 100}, {destination: {host: b}}], retries: {attempts: 0}}]}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: rules}
spec: {hosts: ["*", a, a], http: [{timeout: 1s}, {redirect: {uri: /, redirectCode: 200}, rewrite: {uri: /}},
  {route: [{destination: {host: a}}, {destination: {host: b}}], retries: {perTryTimeout: 1s}, fault: {}},
  {route: [{destination: {host: a}}], directResponse: {status: 503}}], tcp: [{match: [{port: 80}]}]}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: empty}
spec: {gateways: [edge]}
---
apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: good}
spec: {servers: [{hosts: ["*"], port: {name: a, number: 443, protocol: HTTPS}, tls: {mode: SIMPLE, credentialName: a}}]}
---
apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: a.b}
spec: {servers: [{hosts: ["*"], port: {name: a, number: 443, protocol: HTTPS}},
  {hosts: ["*"], port: {name: a, number: 444, protocol: HTTPS}, tls: {mode: SIMPLE}}]}
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: {name: subset}
spec: {host: a, subsets: [{name: v1.2}]}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: good}
spec: {instances: 3, minSyncReplicas: 1, maxSyncReplicas: 2, storage: {pvcTemplate: {resources: {requests: {storage: 1Gi}}}}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: 1st}
spec: {instances: 1, primaryUpdateStrategy: supervised, maxSyncReplicas: 1, storage: {size: 10GB},
  bootstrap: {initdb: {}, recovery: {}}, resources: {requests: {memory: 2Gi}, limits: {memory: 1Gi}}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: sizeless}
spec: {instances: 3, minSyncReplicas: 1}
---
apiVersion: postgresql.cnpg.io/v1
kind: Pooler
metadata: {name: orders}
spec: {cluster: {name: orders}, pgbouncer: {}}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: good}
spec: {cluster: {name: a}, schedule: "0 15 2 * * *"}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: good-by-name}
spec: {cluster: {name: a}, schedule: "@daily"}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: five}
spec: {cluster: {name: a}, schedule: "15 2 * * *"}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: hour}
spec: {cluster: {name: a}, schedule: "0 0 25 * * *"}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: good}
spec: {selector: {}, endpoints: [{port: a, scrapeTimeout: 45s}, {port: b, interval: 1m, scrapeTimeout: 60s,
  relabelings: [{action: LabelDrop, regex: a}]}]}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {name: timeout}
spec: {selector: {}, podMetricsEndpoints: [{port: a, interval: 30s, scrapeTimeout: 1m,
  relabelings: [{sourceLabels: [a]}], metricRelabelings: [{action: drop, regex: "*a"}]}]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: weekday}
spec: {disruption: {consolidateAfter: 1m, budgets: [{nodes: "0", schedule: "0 9 * * 1-7", duration: 8h}]},
  template: {spec: {requirements: [], nodeClassRef: {group: a.io, kind: A, name: a}, taints: [{key: a, effect: NoSchedule}, {key: a, effect: NoSchedule}]}}}
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: {name: good}
spec: {host: "", path: /a, to: {kind: Service, name: a}, tls: {termination: edge, insecureEdgeTerminationPolicy: Allow}}
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: {name: passthrough}
spec: {path: /, to: {name: a}, tls: {termination: passthrough, key: a, insecureEdgeTerminationPolicy: Allow}}
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: {name: targets}
spec: {host: A_b, path: a, to: {kind: Deployment, weight: 300}, port: {}, tls: {termination: plain}}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: good}
spec: {minReplicaCount: 1, idleReplicaCount: 0, scaleTargetRef: {name: a}, triggers: [{type: cron, metadata: {}}]}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: counts}
spec: {minReplicaCount: 200, idleReplicaCount: 200, scaleTargetRef: {name: a},
  triggers: [{name: a, type: cron, metadata: {}, useCachedMetrics: true}, {name: a, type: cron, metadata: {}}]}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: good}
spec: {dataFrom: [{sourceRef: {generatorRef: {kind: Password, name: a}}}]}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: policies}
spec: {target: {creationPolicy: Merge, deletionPolicy: Delete}}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: sources}
spec: {target: {name: a}, dataFrom: [{extract: {key: a}, find: {path: a}}],
  data: [{secretKey: a, remoteRef: {key: a}}, {secretKey: a, remoteRef: {key: b}}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: good}
spec: {project: a, destination: {name: a}, sources: [{repoURL: a, ref: values}, {repoURL: a, chart: a, targetRevision: "1",
  helm: {releaseName: a}, directory: {recurse: false}}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: sources}
spec: {project: a, destination: {name: a, server: a}, sources: [{repoURL: a}, {repoURL: a, chart: a, helm: {releaseName: a}, kustomize: {namePrefix: a}, directory: {recurse: true}}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: good}
spec: {workloadRef: {name: a}, strategy: {canary: {steps: [{setWeight: 20}, {pause: {duration: 10}}, {pause: {duration: 1h}}]}}}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: steps}
spec: {strategy: {canary: {steps: [{setWeight: 120}, {setWeight: 1, pause: {duration: 1d}}, {setCanaryScale: {replicas: 1}}]}}}
---
apiVersion: kyverno.io/v1
kind: Policy
metadata: {name: rules}
spec: {rules: [{name: a, match: {}, validate: {deny: {}}, mutate: {patchesJson6902: a}}, {name: a, match: {}}]}
---
# A webhook fills in what this CRD requires.
apiVersion: operator.tekton.dev/v1alpha1
kind: TektonConfig
metadata: {name: good}
spec: {chain: {artifacts.oci.storage: oci}, trigger: {enable-api-fields: stable}}
---
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata: {name: good}
runAsUser: {type: RunAsAny}
seLinuxContext: {type: MustRunAs}
---
apiVersion: user.openshift.io/v1
kind: Group
metadata: {name: good_Team@example.com}
users: [a]
---
apiVersion: user.openshift.io/v1
kind: Group
metadata: {name: a/b}
users: [a]
