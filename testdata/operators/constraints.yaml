apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: good}
spec: {parentRefs: [{name: a, sectionName: a}, {name: a, sectionName: b}], rules: [{backendRefs: [{name: a, port: 80}]}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: paths}
spec: {parentRefs: [{name: a, sectionName: a}, {name: a}],
  rules: [{matches: [{path: {value: api}}], backendRefs: [{name: a}]}]}
---
# A server drops a null before it runs the rules.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: null-filter}
spec: {rules: [{filters: [{type: RequestHeaderModifier, requestHeaderModifier: null}]}]}
---
# A typo gives one finding.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: typo}
spec: {rules: [{backendRefs: [{name: a, prot: 80}]}]}
---
apiVersion: security.istio.io/v1
kind: PeerAuthentication
metadata: {name: ports}
spec: {portLevelMtls: {"80": {mode: DISABLE}}}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: Bucket
metadata: {name: provider}
spec: {bucketName: a, endpoint: a, interval: 1m, provider: gcp, sts: {provider: aws, endpoint: "https://example.com"}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: rule-is-missing}
spec: {levels: [{nodeLabel: rack}]}
