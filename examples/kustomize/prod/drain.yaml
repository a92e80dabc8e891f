apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  template:
    spec:
      containers:
        - name: worker
          lifecycle:
            preStop:
              sleep:
                seconds: 10
