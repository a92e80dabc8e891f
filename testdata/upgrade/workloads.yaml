apiVersion: extensions/v1beta1
kind: Deployment
metadata:
  name: bare
spec:
  # The pods.
  template:
    metadata:
      labels: &labels {app: web, tier: "1"}
    spec:
      serviceAccount: web # an old name
      containers: [{name: web, image: web}]
---
apiVersion: extensions/v1beta1
kind: Deployment
metadata: {name: partly-set, labels: {team: shop}}
spec:
  revisionHistoryLimit: 3
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
---
apiVersion: extensions/v1beta1
kind: Deployment
metadata: {name: recreate}
spec:
  strategy: {type: Recreate}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
---
apiVersion: apps/v1beta1
kind: Deployment
metadata: {name: apps-beta1}
spec:
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
---
apiVersion: apps/v1beta1
kind: StatefulSet
metadata: {name: db}
spec:
  serviceName: db
  updateStrategy: # to be decided
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: db}]}}
---
apiVersion: extensions/v1beta1
kind: DaemonSet
metadata: {name: agent}
spec:
  templateGeneration: 1 # counted by hand
  template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: agent, image: agent}]}}
---
apiVersion: apps/v1beta2
kind: DaemonSet
metadata: {name: rolling}
spec:
  selector: {matchLabels: {app: agent}}
  template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: agent, image: agent}]}}
---
apiVersion: extensions/v1beta1
kind: ReplicaSet
metadata: {name: plain}
spec:
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
---
apiVersion: extensions/v1beta1
kind: NetworkPolicy
metadata: {name: closed}
spec: {podSelector: {}}
