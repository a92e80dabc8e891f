# Objects at the edge of a rule, valid or not. Real servers say which.
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: 1A}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: a:b}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: a=b}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: a.b-c}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: ".."}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, envFrom: [{prefix: "1", configMapRef: {name: a-}}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: A, valueFrom: {fieldRef: {fieldPath: status.hostIPs}}}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: A, valueFrom: {fieldRef: {fieldPath: status.podIPs}}}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.host}}}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: A, valueFrom: {fieldRef: {fieldPath: status.phase}}}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: A, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['A.b/c']"}}}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.hugepages-2Mi}}}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1000m}}}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: A, valueFrom: {fileKeyRef: {volumeName: v, path: p, key: K}}}]}], volumes: [{name: v, emptyDir: {}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, env: [{name: A, value: "", valueFrom: {secretKeyRef: {name: s, key: k}}}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, ports: [{containerPort: 80}, {containerPort: 80}]}], hostNetwork: true}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, ports: [{containerPort: 80}, {containerPort: 80}]}], hostNetwork: true}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, ports: [{containerPort: 80, hostPort: 81}]}], hostNetwork: true}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, ports: [{containerPort: 80, hostPort: 81}]}], hostNetwork: true}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], hostNetwork: true, initContainers: [{name: i, image: i, ports: [{containerPort: 80, hostPort: 81}]}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], hostNetwork: true, initContainers: [{name: i, image: i, ports: [{containerPort: 80, hostPort: 81}]}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, ports: [{containerPort: 80, protocol: SCTP}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, ports: [{containerPort: 80, hostIP: x}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {cpu: 1, hugepages-2Mi: 3Mi}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {hugepages-2Mi: 2Mi}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {cpu: 1, hugepages-2Mi: 2Mi, hugepages-1Gi: 1Gi}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {requests: {example.com/gpu: 1}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {example.com/gpu: 0.5}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {kubernetes.io/x: 0.5}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {requests: {cpu: 0.0002}, limits: {cpu: 0.0001}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {storage: 1}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {memory: " 1Gi "}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {memory: 1e3}, requests: {memory: null}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {cpu: 2}}}], resources: {requests: {cpu: 1}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, resources: {limits: {cpu: 2}}}], resources: {requests: {cpu: 1}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {cpu: 2}}}], resources: {limits: {cpu: 1}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, resources: {limits: {cpu: 2}}}], resources: {limits: {cpu: 1}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {cpu: 2}}}], resources: {limits: {cpu: 4}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, resources: {limits: {cpu: 2}}}], resources: {limits: {cpu: 4}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {cpu: 2}}}], resources: {limits: {example.com/gpu: 1}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, resources: {limits: {cpu: 2}}}], resources: {limits: {example.com/gpu: 1}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {limits: {cpu: 2}}}], resources: {limits: {hugepages-2Mi: 2Mi}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, resources: {limits: {cpu: 2}}}], resources: {limits: {hugepages-2Mi: 2Mi}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {claims: [{name: x}]}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], resourceClaims: [{name: x, source: {resourceClaimName: x}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], resourceClaims: [{name: x}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resources: {claims: [{name: x}, {name: x, request: r}]}}], resourceClaims: [{name: x, resourceClaimName: x}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], initContainers: [{name: i, image: i, restartPolicy: Always}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], initContainers: [{name: i, image: i, restartPolicy: Never}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], initContainers: [{name: i, image: i, restartPolicy: Always, livenessProbe: {tcpSocket: {port: 1}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], initContainers: [{name: i, image: i, lifecycle: {}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], initContainers: [{name: i, image: i, restartPolicy: Always, lifecycle: {preStop: {exec: {command: [a]}}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], initContainers: [{name: i, image: i, resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], initContainers: [{name: i, image: i, restartPolicyRules: [{action: Restart}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, restartPolicy: Always}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}], restartPolicy: Never}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, resizePolicy: [{resourceName: cpu}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, lifecycle: {preStop: {sleep: {seconds: 0}}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, lifecycle: {preStop: {sleep: {seconds: 30}}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, lifecycle: {preStop: {sleep: {seconds: 31}}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, lifecycle: {preStop: {sleep: {seconds: -1}}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, lifecycle: {stopSignal: SIGFOO}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, livenessProbe: {grpc: {port: 0}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, livenessProbe: {grpc: {port: 1}, tcpSocket: {port: 1}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, readinessProbe: {tcpSocket: {port: 1}, terminationGracePeriodSeconds: 1}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, livenessProbe: {tcpSocket: {port: 1}, terminationGracePeriodSeconds: 0}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, startupProbe: {}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, livenessProbe: {httpGet: {port: "80"}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], dnsConfig: {searches: [a, b, c, d, e, f, g]}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], dnsConfig: {searches: [_a.b]}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], dnsConfig: {searches: ["."]}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], dnsConfig: {searches: [a_b.c.]}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], dnsConfig: {nameservers: [010.1.1.1]}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], hostAliases: [{ip: "::ffff:1.2.3.4"}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], terminationGracePeriodSeconds: -1}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], hostnameOverride: A_B}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], setHostnameAsFQDN: true}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], ephemeralContainers: [{name: e, image: i}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], ephemeralContainers: [{name: e, image: i}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], nodeName: n1, schedulingGates: [{name: g}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], nodeName: n1, schedulingGates: [{name: g}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], overhead: {cpu: -1}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], overhead: {cpu: -1}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], priority: 5, preemptionPolicy: Never}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], priority: 5, preemptionPolicy: Never}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], serviceAccount: A_B, serviceAccountName: b}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], serviceAccount: a, serviceAccountName: b}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], imagePullSecrets: [{name: A_B}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: " i"}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], securityContext: {sysctls: [{name: net/core/x, value: "1"}]}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], hostNetwork: true, securityContext: {sysctls: [{name: net.core.x, value: "1"}]}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], hostIPC: true, securityContext: {sysctls: [{name: kernel.shmmax, value: "1"}]}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], hostUsers: false, hostPID: true}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], hostUsers: false, volumes: [{name: v, hostPath: {path: /a}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], hostPID: true, shareProcessNamespace: true}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], os: {name: windows}, securityContext: {runAsUser: 1}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], os: {name: linux}, securityContext: {windowsOptions: {}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], securityContext: {seLinuxChangePolicy: MountOption}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], securityContext: {supplementalGroupsPolicy: x}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], securityContext: {fsGroupChangePolicy: x}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], securityContext: {windowsOptions: {hostProcess: true}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], securityContext: {seccompProfile: {type: Localhost, localhostProfile: ""}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], securityContext: {seccompProfile: {type: Unconfined, localhostProfile: ""}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], securityContext: {appArmorProfile: {type: Localhost}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, securityContext: {procMount: Unmasked}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, securityContext: {procMount: x}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, securityContext: {procMount: ""}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [SYS_ADMIN]}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [CAP_SYS_ADMIN]}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {container.apparmor.security.beta.kubernetes.io/c: unconfined}},
 spec: {containers: [{name: c, image: i, securityContext: {appArmorProfile: {type: RuntimeDefault}}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}, annotations: {container.apparmor.security.beta.kubernetes.io/c: unconfined}}, spec: {containers: [{name: c, image: i, securityContext: {appArmorProfile: {type: RuntimeDefault}}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {container.apparmor.security.beta.kubernetes.io/c: unconfined}},
 spec: {containers: [{name: c, image: i}], securityContext: {appArmorProfile: {type: RuntimeDefault}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}, annotations: {container.apparmor.security.beta.kubernetes.io/c: unconfined}}, spec: {containers: [{name: c, image: i}], securityContext: {appArmorProfile: {type: RuntimeDefault}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {container.apparmor.security.beta.kubernetes.io/c: x}},
 spec: {containers: [{name: c, image: i}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}, annotations: {container.apparmor.security.beta.kubernetes.io/c: x}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {container.apparmor.security.beta.kubernetes.io/cx: unconfined}},
 spec: {containers: [{name: c, image: i}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}, annotations: {container.apparmor.security.beta.kubernetes.io/cx: unconfined}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {seccomp.security.alpha.kubernetes.io/pod: unconfined}},
 spec: {containers: [{name: c, image: i}], securityContext: {seccompProfile: {type: RuntimeDefault}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}, annotations: {seccomp.security.alpha.kubernetes.io/pod: unconfined}}, spec: {containers: [{name: c, image: i}], securityContext: {seccompProfile: {type: RuntimeDefault}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {seccomp.security.alpha.kubernetes.io/pod: x}},
 spec: {containers: [{name: c, image: i}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}, annotations: {seccomp.security.alpha.kubernetes.io/pod: x}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {controller.kubernetes.io/pod-deletion-cost: x}},
 spec: {containers: [{name: c, image: i}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}, annotations: {controller.kubernetes.io/pod-deletion-cost: x}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {scheduler.alpha.kubernetes.io/tolerations: x}},
 spec: {containers: [{name: c, image: i}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}, annotations: {scheduler.alpha.kubernetes.io/tolerations: x}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {kubernetes.io/config.mirror: x}},
 spec: {containers: [{name: c, image: i}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}, annotations: {kubernetes.io/config.mirror: x}}, spec: {containers: [{name: c, image: i}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}]}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Gt, values: [x]}]}]}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}]}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, namespaceSelector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, namespaceSelector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, namespaceSelector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}]}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a], labelSelector: {matchLabels: {a: b}}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a], labelSelector: {matchLabels: {a: b}}}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a], labelSelector: {matchLabels: {a: b}}}]}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a], labelSelector: {matchExpressions: [{key: a, operator: Exists}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a], labelSelector: {matchExpressions: [{key: a, operator: Exists}]}}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a], labelSelector: {matchExpressions: [{key: a, operator: Exists}]}}]}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a], labelSelector: {matchLabels: {a: b}, matchExpressions: [{key: a, operator: Exists}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a], labelSelector: {matchLabels: {a: b}, matchExpressions: [{key: a, operator: Exists}]}}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a], labelSelector: {matchLabels: {a: b}, matchExpressions: [{key: a, operator: Exists}]}}]}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a]}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a]}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a]}]}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a], mismatchLabelKeys: [a], labelSelector: {}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a], mismatchLabelKeys: [a], labelSelector: {}}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, matchLabelKeys: [a], mismatchLabelKeys: [a], labelSelector: {}}]}}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: "z z", whenUnsatisfiable: DoNotSchedule, labelSelector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: "z z", whenUnsatisfiable: DoNotSchedule, labelSelector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: "z z", whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {"a b": c}}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: "z z", whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {"a b": c}}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: "z z", whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [a], labelSelector: {matchLabels: {a: b}}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: "z z", whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [a], labelSelector: {matchLabels: {a: b}}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: "z z", whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [a]}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: "z z", whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [a]}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: "z z", whenUnsatisfiable: DoNotSchedule, minDomains: 0}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: "z z", whenUnsatisfiable: DoNotSchedule, minDomains: 0}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {a: b}},
 spec: {containers: [{name: c, image: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: "z z", whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: x}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: "z z", whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: x}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], tolerations: [{key: a, operator: Gt, value: "1"}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, image: {}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, image: {}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, image: {reference: r}, emptyDir: {}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, image: {reference: r}, emptyDir: {}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, ephemeral: {}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, ephemeral: {}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, csi: {driver: a}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, csi: {driver: a}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, projected: {sources: [{serviceAccountToken: {path: ../t}}]}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, projected: {sources: [{serviceAccountToken: {path: ../t}}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, projected: {sources: [{serviceAccountToken: {path: t}}]}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, projected: {sources: [{serviceAccountToken: {path: t}}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, projected: {sources: [{clusterTrustBundle: {name: a, path: p}}]}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, projected: {sources: [{clusterTrustBundle: {name: a, path: p}}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, projected: {sources: [{}]}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, projected: {sources: [{}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, projected: {sources: [{podCertificate: {signerName: x, keyType: x}}]}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, projected: {sources: [{podCertificate: {signerName: x, keyType: x}}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, configMap: {name: A_B, items: [{key: a, path: p}, {key: b, path: p}]}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, configMap: {name: A_B, items: [{key: a, path: p}, {key: b, path: p}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i}], volumes: [{name: v, downwardAPI: {items: [{path: p, fieldRef: {fieldPath: spec.nodeName}}]}}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a},
 spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, downwardAPI: {items: [{path: p, fieldRef: {fieldPath: spec.nodeName}}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, volumeMounts: [{name: v, mountPath: /a, subPath: a}]}], volumes: [{name: v, image: {reference: r}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, volumeMounts: [{name: v, mountPath: /a, subPathExpr: a}]}], volumes: [{name: v, image: {reference: r}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, volumeMounts: [{name: v, mountPath: /a, readOnly: false}]}], volumes: [{name: v, image: {reference: r}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, volumeMounts: [{name: v, mountPath: "a:b"}]}], volumes: [{name: v}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, volumeMounts: [{name: v, mountPath: a, recursiveReadOnly: Enabled}]}], volumes: [{name: v}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a},
 spec: {containers: [{name: c, image: i, volumeMounts: [{name: v, mountPath: a, mountPropagation: ""}]}], volumes: [{name: v}]}}
