apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replcas: 3
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      initContainers:
        - name: proxy
          image: registry.example.com/shop/proxy:2.0.1
          restartPolicy: Always
      containers:
        - name: shop
          image: registry.example.com/shop/web:1.4.2
          env:
            - name: DEBUG
              value: no
          resources:
            requests:
              memory: 512m
---
apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  selector:
    app: shop
  ports:
    - port: 80
      targetPort: 80800
---
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata:
  name: shop
spec:
  minAvailable: 1
  selector:
    matchLabels:
      app: shop
