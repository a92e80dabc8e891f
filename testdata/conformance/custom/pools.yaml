# A CRD that uses every step of the server's work, and then a resource to make mutants of.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.example.com}
spec:
  group: example.com
  names: {kind: Pool, plural: pools}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          metadata: {type: object, properties: {name: {type: string, maxLength: 20}}}
          status: {type: object, properties: {size: {type: integer}}}
          spec:
            type: object
            required: [tier, most]
            x-kubernetes-validations:
            - {rule: "!has(self.size) || self.size <= self.most", message: size is above most}
            properties:
              tier: {type: string, enum: [gold, silver], default: silver}
              size: {type: integer}
              most: {type: integer, format: int32, minimum: 1, maximum: 100, x-kubernetes-validations: [{rule: self >= oldSelf}]}
              ratio: {type: number, minimum: 0, exclusiveMinimum: true, nullable: true}
              timeout: {type: string, format: duration}
              surge: {x-kubernetes-int-or-string: true}
              zones: {type: array, maxItems: 3, x-kubernetes-list-type: set, items: {type: string, pattern: "^[a-z]+$"}}
              labels: {type: object, maxProperties: 2, additionalProperties: {type: string, maxLength: 10}}
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  properties: {name: {type: string}, type: {type: string}, items: {type: integer}}
              source:
                type: object
                oneOf: [{required: [git]}, {required: [image]}]
                properties: {git: {type: string}, image: {type: string}}
              extra: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {level: {type: integer}}}
              template:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-preserve-unknown-fields: true
                properties: {apiVersion: {type: string}, kind: {type: string}, metadata: {type: object}}
---
apiVersion: example.com/v1
kind: Pool
metadata: {name: web, labels: {app: web}}
spec:
  size: 2
  most: 5
  ratio: 0.5
  timeout: 1h10m
  surge: 25%
  zones: [a, b]
  labels: {team.example.com/name: shop}
  ports: [{name: http, type: tcp, items: 1}, {name: dns}]
  source: {git: repo}
  extra: {level: 1, anything: goes}
  template: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: b}}
status: {size: ignored on create}
