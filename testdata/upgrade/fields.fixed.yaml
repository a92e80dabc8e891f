apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: '0 2 * * *'
  timeZone: Europe/Paris
  jobTemplate:
    spec:
      template:
        metadata: {}
          # Asked for by the audit.
        spec:
          restartPolicy: Never
          nodeSelector: {kubernetes.io/os: linux, kubernetes.io/arch: amd64}
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: topology.kubernetes.io/zone
                labelSelector:
                  matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}]
          securityContext:
            seccompProfile:
              type: RuntimeDefault
          containers:
          - name: job
            image: job
            securityContext: {runAsUser: 1000, seccompProfile: {type: Localhost, localhostProfile: strict.json}}
---
apiVersion: v1
kind: Service
metadata:
  name: db
  annotations:
    service.kubernetes.io/topology-aware-hints: auto
spec:
  ports: [{port: 5432}]
  publishNotReadyAddresses: true
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: data
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  nfs: {server: nfs.example.com, path: /data}
  storageClassName: slow
  mountOptions:
  - hard
  - "nfsvers=4.1"
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 2}
