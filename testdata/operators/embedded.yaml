apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: good}
spec: {resources: {requests: {cpu: 1}, limits: {cpu: 1000m}},
  containers: [{name: prometheus, readinessProbe: {timeoutSeconds: 3}, volumeMounts: [{name: of-the-operator, mountPath: /a}]}],
  storage: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: parts}
spec: {resources: {requests: {memory: 2Gi}, limits: {memory: 1Gi}}, nodeSelector: {pool: a b},
  tolerations: [{key: a, operator: Exists, value: b}], ruleSelector: {matchExpressions: [{key: a, operator: In}]},
  containers: [{name: Proxy, ports: [{containerPort: 70000}], env: [{name: A, value: a, valueFrom: {secretKeyRef: {name: a, key: a}}}]}],
  volumes: [{name: a, emptyDir: {}, configMap: {name: a}}]}
---
# These selectors have a syntax of their own.
apiVersion: cilium.io/v2
kind: CiliumNetworkPolicy
metadata: {name: good}
spec: {endpointSelector: {matchLabels: {"k8s:io.kubernetes.pod.namespace": a}}, ingress: [{}]}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: good}
spec: {generators: [{clusters: {selector: {matchLabels: {server: "https://example.com", stage: "{{ .stage }}"}}}}],
  template: {metadata: {}, spec: {project: a, destination: {}}}}
---
# A trigger fills in the image.
apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
metadata: {name: good}
spec: {selector: {app: a}, template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: " "}, {name: b, image: ""}]}}}
