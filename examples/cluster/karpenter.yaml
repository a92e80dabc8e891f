apiVersion: apps/v1
kind: Deployment
metadata:
  name: karpenter
spec:
  selector:
    matchLabels: {app: karpenter}
  template:
    metadata:
      labels: {app: karpenter}
    spec:
      containers:
        - name: controller
          image: karpenter/controller:0.37.0
