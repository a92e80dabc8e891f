apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop}
spec:
  defaultBackend:
    service:
      name: 'fallback'
      port:
        # Where the rest goes.
        number: 80
  rules:
  - http:
      paths:
      - backend: {service: {name: cart, port: {name: http}}}
        pathType: ImplementationSpecific
      - path: /static
        pathType: Prefix
        backend:
          resource: {apiGroup: example.com, kind: Bucket, name: static}
---
{
    "apiVersion": "networking.k8s.io/v1",
    "kind": "IngressList",
    "items": [
        {
            "apiVersion": "networking.k8s.io/v1",
            "kind": "Ingress",
            "metadata": {"name": "listed"},
            "spec": {
                "defaultBackend": {
                    "service": {
                        "name": "web",
                        "port": {
                            "number": 80
                        }
                    }
                }
            }
        }
    ]
}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web}
addressType: IPv4
endpoints:
- addresses: [192.0.2.9]
  nodeName: node-1
  zone: east # for now
  # from the inventory
