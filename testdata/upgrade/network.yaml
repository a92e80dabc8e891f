apiVersion: extensions/v1beta1
kind: Ingress
metadata: {name: shop}
spec:
  backend:
    # Where the rest goes.
    servicePort: 80
    serviceName: 'fallback'
  rules:
  - http:
      paths:
      - backend: {serviceName: cart, servicePort: http}
      - path: /static
        pathType: Prefix
        backend:
          resource: {apiGroup: example.com, kind: Bucket, name: static}
---
{
    "apiVersion": "networking.k8s.io/v1beta1",
    "kind": "IngressList",
    "items": [
        {
            "metadata": {"name": "listed"},
            "spec": {
                "backend": {
                    "serviceName": "web",
                    "servicePort": 80
                }
            }
        }
    ]
}
---
apiVersion: discovery.k8s.io/v1beta1
kind: EndpointSlice
metadata: {name: web}
addressType: IPv4
endpoints:
- addresses: [192.0.2.9]
  topology: # from the inventory
    kubernetes.io/hostname: node-1
    topology.kubernetes.io/zone: east # for now
