apiVersion: v1
kind: Pod
metadata:
  name: everyday
  labels: {app: web, example.com/tier: edge}
  annotations: {note: text, controller.kubernetes.io/pod-deletion-cost: "10"}
  finalizers: [example.com/hold]
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: "1234", controller: true}]
spec:
  serviceAccountName: web
  restartPolicy: OnFailure
  activeDeadlineSeconds: 600
  terminationGracePeriodSeconds: 20
  hostname: web
  subdomain: shop
  nodeSelector: {disk: ssd}
  imagePullSecrets: [{name: login}]
  hostAliases: [{ip: 192.0.2.1, hostnames: [db.example.com]}]
  readinessGates: [{conditionType: example.com/ready}]
  dnsPolicy: None
  dnsConfig: {nameservers: [192.0.2.53], searches: [example.com], options: [{name: ndots, value: "2"}]}
  initContainers:
  - {name: setup, image: setup:1, ports: [{containerPort: 80, hostPort: 8080}]}
  containers:
  - name: web
    image: web:1
    imagePullPolicy: Always
    terminationMessagePolicy: FallbackToLogsOnError
    ports: [{name: http, containerPort: 80, hostPort: 8080, protocol: TCP}, {name: dns, containerPort: 53, protocol: UDP}]
    env:
    - {name: MODE, value: fast}
    - {name: NODE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: spec.nodeName}}}
    - {name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
    - {name: MEMORY, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
    - {name: COLOR, valueFrom: {configMapKeyRef: {name: settings, key: color}}}
    - {name: TOKEN, valueFrom: {secretKeyRef: {name: login, key: token}}}
    envFrom: [{prefix: APP_, configMapRef: {name: settings}}, {secretRef: {name: login}}]
    resources:
      requests: {cpu: 100m, memory: 64Mi, example.com/gpu: 1}
      limits: {cpu: 1, memory: 128Mi, example.com/gpu: 1, hugepages-2Mi: 4Mi}
    livenessProbe: {httpGet: {path: /, port: http, scheme: HTTP, httpHeaders: [{name: X-Probe, value: "1"}]}, periodSeconds: 5}
    readinessProbe: {tcpSocket: {port: 80}, successThreshold: 2}
    startupProbe: {exec: {command: ["true"]}, failureThreshold: 30}
    lifecycle: {postStart: {exec: {command: ["true"]}}, preStop: {httpGet: {port: 80}}}
  - {name: logs, image: logs:1}
---
apiVersion: v1
kind: Pod
metadata: {name: files}
spec:
  serviceAccountName: web
  containers:
  - name: web
    image: web:1
    securityContext: {privileged: true}
    volumeMounts:
    - {name: scratch, mountPath: /scratch, subPath: a/b, mountPropagation: Bidirectional}
    - {name: settings, mountPath: /settings, subPathExpr: $(POD), readOnly: true}
    volumeDevices: [{name: disk, devicePath: /dev/disk}]
  volumes:
  - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
  - {name: host, hostPath: {path: /var/log, type: Directory}}
  - {name: disk, persistentVolumeClaim: {claimName: disk}}
  - {name: settings, configMap: {name: settings, defaultMode: 0440, items: [{key: a, path: a.txt, mode: 0400}]}}
  - {name: login, secret: {secretName: login, items: [{key: a, path: dir/a}]}}
  - {name: driver, csi: {driver: disks.example.com, nodePublishSecretRef: {name: login}}}
  - name: about
    downwardAPI:
      items:
      - {path: labels, fieldRef: {fieldPath: metadata.labels}}
      - {path: cpu, resourceFieldRef: {containerName: web, resource: limits.cpu, divisor: 1m}}
  - name: all
    projected:
      sources:
      - serviceAccountToken: {path: token, expirationSeconds: 3600}
      - configMap: {name: settings, items: [{key: a, path: a}]}
      - secret: {name: login, items: [{key: b, path: b}]}
      - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: drivers}
spec:
  containers: [{name: web, image: web:1}]
  volumes:
  - {name: nfs, nfs: {server: files.example.com, path: /export}}
  - {name: git, gitRepo: {repository: "https://example.com/repo.git", directory: src}}
  - {name: iscsi, iscsi: {targetPortal: "192.0.2.1:3260", iqn: "iqn.2020-01.com.example:disk", lun: 0, chapAuthSession: true, secretRef: {name: chap}}}
  - {name: fc, fc: {targetWWNs: ["5000"], lun: 1}}
  - {name: flex, flexVolume: {driver: example.com/flex, options: {a: b}}}
  - {name: gluster, glusterfs: {endpoints: cluster, path: data}}
  - {name: rbd, rbd: {monitors: ["192.0.2.1:6789"], image: data}}
  - {name: ceph, cephfs: {monitors: ["192.0.2.1:6789"]}}
  - {name: flocker, flocker: {datasetName: data}}
  - {name: quobyte, quobyte: {registry: "registry:7861", volume: data}}
  - {name: ebs, awsElasticBlockStore: {volumeID: vol-1, partition: 1}}
  - {name: gce, gcePersistentDisk: {pdName: data}}
  - {name: share, azureFile: {secretName: login, shareName: data}}
  - {name: azure, azureDisk: {diskName: data, diskURI: /subscriptions/1/data, kind: Managed, cachingMode: None}}
  - {name: cinder, cinder: {volumeID: "1", secretRef: {name: login}}}
  - {name: vsphere, vsphereVolume: {volumePath: data}}
  - {name: photon, photonPersistentDisk: {pdID: "1"}}
  - {name: portworx, portworxVolume: {volumeID: "1"}}
  - {name: scale, scaleIO: {gateway: "https://example.com", system: a, volumeName: data, secretRef: {name: login}}}
  - {name: storageos, storageos: {volumeName: data, secretRef: {name: login}}}
---
apiVersion: v1
kind: Pod
metadata: {name: placed, labels: {app: web, revision: a}}
spec:
  containers: [{name: web, image: web:1}]
  tolerations:
  - {key: example.com/gpu, operator: Equal, value: "yes", effect: NoSchedule}
  - {operator: Exists, effect: NoExecute, tolerationSeconds: 60}
  topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}
  - {maxSkew: 2, topologyKey: host, whenUnsatisfiable: ScheduleAnyway, matchLabelKeys: [revision], labelSelector: {matchLabels: {app: web}}}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions: [{key: zone, operator: In, values: [a]}, {key: cores, operator: Gt, values: ["4"]}]
          matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 10, preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: neighbours, labels: {app: web}}
spec:
  containers: [{name: web, image: web:1}]
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: zone, namespaces: [shop], labelSelector: {matchExpressions: [{key: app, operator: In, values: [db]}]}}
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 100, podAffinityTerm: {topologyKey: host, labelSelector: {matchLabels: {app: web}}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: guarded
  annotations:
    container.apparmor.security.beta.kubernetes.io/web: runtime/default
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
spec:
  securityContext:
    runAsUser: 1000
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    sysctls: [{name: net.core.somaxconn, value: "1024"}, {name: kernel.shm_rmid_forced, value: "1"}]
    seccompProfile: {type: RuntimeDefault}
  containers:
  - name: web
    image: web:1
    securityContext:
      allowPrivilegeEscalation: false
      capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}
      seccompProfile: {type: Localhost, localhostProfile: profiles/web.json}
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  os: {name: windows}
  hostNetwork: true
  securityContext: {windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM', gmsaCredentialSpecName: web}}
  containers: [{name: web, image: web:1, ports: [{containerPort: 80}], securityContext: {runAsNonRoot: true}}]
---
apiVersion: v1
kind: Pod
metadata: {name: scratch}
spec:
  containers: [{name: web, image: web:1, livenessProbe: {grpc: {port: 9000}, terminationGracePeriodSeconds: 5}}]
  volumes:
  - name: data
    ephemeral:
      volumeClaimTemplate:
        metadata: {labels: {app: web}}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: sidecar}
spec:
  os: {name: linux}
  hostUsers: false
  schedulingGates: [{name: example.com/quota}]
  securityContext: {appArmorProfile: {type: Localhost, localhostProfile: web}}
  initContainers:
  - {name: proxy, image: proxy:1, restartPolicy: Always, startupProbe: {tcpSocket: {port: 80}}}
  containers:
  - name: web
    image: web:1
    lifecycle: {preStop: {sleep: {seconds: 5}}}
    resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]
    securityContext: {procMount: Unmasked}
    volumeMounts: [{name: data, mountPath: /data, readOnly: true, recursiveReadOnly: Enabled}]
  volumes: [{name: data, emptyDir: {}}]
---
apiVersion: v1
kind: Pod
metadata: {name: budgeted}
spec:
  resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 2, memory: 2Gi}}
  resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
  containers:
  - {name: web, image: web:1, resources: {requests: {cpu: 500m}, limits: {memory: 1Gi}, claims: [{name: gpu, request: first}]}}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: web}
template:
  metadata: {labels: {app: web}, annotations: {container.apparmor.security.beta.kubernetes.io/web: unconfined}}
  spec:
    hostNetwork: true
    containers: [{name: web, image: web:1, ports: [{containerPort: 80}]}]
    affinity:
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: zone, matchLabelKeys: [revision], mismatchLabelKeys: [tenant], labelSelector: {matchLabels: {app: db}}}
