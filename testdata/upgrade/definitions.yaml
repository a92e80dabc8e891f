apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: bares.example.com}
spec:
  group: example.com
  version: v1 # the only one
  names: {kind: Bare, plural: bares}
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Gadget, plural: gadgets}
  version: v2
  versions:
  - name: v2
    served: true
    storage: true
  - {name: v1, served: true, storage: false}
  subresources: {status: {}}
  additionalPrinterColumns:
  - name: Size # in parts
    type: integer
    JSONPath: .spec.size
  # What a gadget may hold.
  validation:
    openAPIV3Schema:
      properties:
        metadata:
          description: The usual.
          properties:
            name: {type: string, maxLength: 20}
            labels: {type: object}
        spec:
          type: object
          description: |
            Two lines,
            # and this is not a comment.
          properties:
            port:
              anyOf:
              - type: string
              - type: integer
            parts: {type: array}
            extra: {type: object, additionalProperties: true}
            nested:
              properties:
                size: {type: integer}
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: pruneds.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pruned, plural: pruneds}
  preserveUnknownFields: false
  versions:
  - {name: v1, served: true, storage: true}
  validation:
    openAPIV3Schema: {type: object}
  conversion:
    strategy: Webhook
    webhookClientConfig:
      service: {namespace: shop, name: convert}
---
apiVersion: example.com/v2
kind: Gadget
metadata: {name: left-alone}
spec: {port: http, unknown: kept, nested: {size: 1, other: kept}, extra: {a: {b: kept}}, parts: [{a: kept}]}
