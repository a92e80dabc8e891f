apiVersion: cloud.google.com/v1
kind: BackendConfig
metadata: {name: good}
spec: {timeoutSec: 40, cdn: {enabled: true}}
---
apiVersion: cloud.google.com/v1
kind: BackendConfig
metadata: {name: typo}
spec: {timeoutSce: 40}
---
apiVersion: cloud.google.com/v1
kind: BackendConfig
metadata: {name: type}
spec: {timeoutSec: soon}
---
apiVersion: cloud.google.com/v1
kind: BackendConfig
metadata: {name: newer}
spec: {timeoutSec: soon, quantumRouting: true}
---
apiVersion: cloud.google.com/v9
kind: BackendConfig
metadata: {name: version}
spec: {timeoutSec: 40}
---
apiVersion: networking.gke.io/v1beta1
kind: FrontendConfig
metadata: {name: good}
spec: {redirectToHttps: {enabled: true}}
---
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata: {name: good}
spec: {location: westeurope}
---
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata: {name: required}
spec: {tags: {a: b}}
