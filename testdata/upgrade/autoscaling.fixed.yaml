apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 6
  metrics:
  - type: Resource
    resource:
      name: cpu
      target:
        type: Utilization
        averageUtilization: 70 # percent
  - type: Resource
    resource: {name: memory, target: {type: AverageValue, averageValue: 1Gi}}
  - type: Pods
    pods:
      metric:
        name: requests
        selector:
          matchLabels: {verb: GET}
      target:
        type: AverageValue
        averageValue: 100
  - type: Object
    object:
      describedObject: {apiVersion: v1, kind: Service, name: web}
      metric:
        name: hits
      target:
        type: Value
        value: 2k
  - type: Object
    object: {describedObject: {apiVersion: v1, kind: Service, name: web}, metric: {name: hits}, target: {type: AverageValue, averageValue: 5, value: 1}}
  - type: External
    external: {metric: {name: queue, selector: {matchLabels: {name: jobs}}}, target: {type: AverageValue, averageValue: 30}}
  - type: External
    external: {metric: {name: lag}, target: {type: Value, value: 10}}
status:
  currentReplicas: 1
  desiredReplicas: 1
  conditions: []
  currentMetrics:
  - type: Resource
    resource: {name: cpu, current: {averageUtilization: 5, averageValue: 5m}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: same}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 2}
