apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
  labels: {example.com/tier: "not a label"}
spec:
  containers:
    - {name: a, image: "a:1", imagePullPolicy: Sometimes}
    - {name: b, image: "b:1", imagePullPolicy: Sometimes}
---
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 1}
---
apiVersion: v1
kind: Secret
metadata: {name: login}
data: {password: "not base64"}
---
kind: [
