apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: bares.example.com}
spec:
  group: example.com
  versions:
  - name: v1 # the only one
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-preserve-unknown-fields: true
  scope: Namespaced
  names: {kind: Bare, plural: bares}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Gadget, plural: gadgets}
  versions:
  - name: v2
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Size # in parts
      type: integer
      jsonPath: .spec.size
    subresources: {status: {}}
    # What a gadget may hold.
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-preserve-unknown-fields: true
        properties:
          metadata:
            properties:
              name: {type: string, maxLength: 20}
            type: object
          spec:
            type: object
            x-kubernetes-preserve-unknown-fields: true
            description: |
              Two lines,
              # and this is not a comment.
            properties:
              port:
                x-kubernetes-int-or-string: true
              parts: {type: array, items: {x-kubernetes-preserve-unknown-fields: true}}
              extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
              nested:
                properties:
                  size: {type: integer}
                x-kubernetes-preserve-unknown-fields: true
  - {name: v1, served: true, storage: false, additionalPrinterColumns: [{name: Size, type: integer, jsonPath: ".spec.size"}], subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {metadata: {properties: {name: {type: string, maxLength: 20}}, type: object}, spec: {type: object, x-kubernetes-preserve-unknown-fields: true, description: "Two lines,\n# and this is not a comment.\n", properties: {port: {x-kubernetes-int-or-string: true}, parts: {type: array, items: {x-kubernetes-preserve-unknown-fields: true}}, extra: {type: object, x-kubernetes-preserve-unknown-fields: true}, nested: {properties: {size: {type: integer}}, x-kubernetes-preserve-unknown-fields: true}}}}}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pruneds.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pruned, plural: pruneds}
  preserveUnknownFields: false
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  conversion:
    strategy: Webhook
    webhook:
      clientConfig:
        service: {namespace: shop, name: convert}
      conversionReviewVersions:
      - v1beta1
---
apiVersion: example.com/v2
kind: Gadget
metadata: {name: left-alone}
spec: {port: http, unknown: kept, nested: {size: 1, other: kept}, extra: {a: {b: kept}}, parts: [{a: kept}]}
