apiVersion: autoscaling/v2beta1
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 6
  metrics:
  - type: Resource
    resource:
      name: cpu
      targetAverageUtilization: 70 # percent
  - type: Resource
    resource: {name: memory, targetAverageValue: 1Gi}
  - type: Pods
    pods:
      metricName: requests
      selector:
        matchLabels: {verb: GET}
      targetAverageValue: 100
  - type: Object
    object:
      target: {apiVersion: v1, kind: Service, name: web}
      metricName: hits
      targetValue: 2k
  - type: Object
    object: {target: {apiVersion: v1, kind: Service, name: web}, metricName: hits, targetValue: 1, averageValue: 5}
  - type: External
    external: {metricName: queue, metricSelector: {matchLabels: {name: jobs}}, targetAverageValue: 30}
  - type: External
    external: {metricName: lag, targetValue: 10}
status:
  currentReplicas: 1
  desiredReplicas: 1
  conditions: []
  currentMetrics:
  - type: Resource
    resource: {name: cpu, currentAverageUtilization: 5, currentAverageValue: 5m}
---
apiVersion: autoscaling/v2beta2
kind: HorizontalPodAutoscaler
metadata: {name: same}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 2}
