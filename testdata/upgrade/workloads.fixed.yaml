apiVersion: apps/v1
kind: Deployment
metadata:
  name: bare
  labels:
    app: web
    tier: "1"
spec:
  selector:
    matchLabels:
      app: web
      tier: "1"
  progressDeadlineSeconds: 2147483647
  revisionHistoryLimit: 2147483647
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 1
  # The pods.
  template:
    metadata:
      labels: &labels {app: web, tier: "1"}
    spec:
      serviceAccountName: web # an old name
      containers: [{name: web, image: web}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: partly-set, labels: {team: shop}}
spec:
  revisionHistoryLimit: 3
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector: {matchLabels: {app: web}}
  progressDeadlineSeconds: 2147483647
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: recreate, labels: {app: web}}
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels:
      app: web
  progressDeadlineSeconds: 2147483647
  revisionHistoryLimit: 2147483647
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: apps-beta1, labels: {app: web}}
spec:
  selector:
    matchLabels:
      app: web
  revisionHistoryLimit: 2
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, labels: {app: db}}
spec:
  serviceName: db
  # to be decided
  updateStrategy:
    type: OnDelete
  selector:
    matchLabels:
      app: db
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: db}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, labels: {app: agent}}
spec:
  # counted by hand
  selector:
    matchLabels:
      app: agent
  updateStrategy:
    type: OnDelete
  template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: agent, image: agent}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: rolling}
spec:
  selector: {matchLabels: {app: agent}}
  template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: agent, image: agent}]}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: plain, labels: {app: web}}
spec:
  selector:
    matchLabels:
      app: web
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: closed}
spec: {podSelector: {}}
