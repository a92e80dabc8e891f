apiVersion: batch/v1beta1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: 'CRON_TZ=Europe/Paris 0 2 * * *'
  jobTemplate:
    spec:
      template:
        metadata:
          annotations:
            # Asked for by the audit.
            seccomp.security.alpha.kubernetes.io/pod: docker/default
            container.seccomp.security.alpha.kubernetes.io/job: localhost/strict.json
        spec:
          restartPolicy: Never
          nodeSelector: {beta.kubernetes.io/os: linux, kubernetes.io/os: linux, beta.kubernetes.io/arch: amd64}
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: failure-domain.beta.kubernetes.io/zone
                labelSelector:
                  matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}]
          containers:
          - name: job
            image: job
            securityContext: {runAsUser: 1000}
---
apiVersion: v1
kind: Service
metadata:
  name: db
  annotations:
    service.alpha.kubernetes.io/tolerate-unready-endpoints: "true"
    service.kubernetes.io/topology-aware-hints: auto
spec:
  ports: [{port: 5432}]
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: data
  annotations:
    volume.beta.kubernetes.io/storage-class: slow
    volume.beta.kubernetes.io/mount-options: hard,nfsvers=4.1
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  nfs: {server: nfs.example.com, path: /data}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec: {scaleTargetRef: {apiVersion: extensions/v1beta1, kind: Deployment, name: web}, maxReplicas: 2}
