# Names and text that have broken other generators.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: "import x from 'y' </script><script>alert(1)</script> {{< shortcode >}} */"
          required: [spec]
          properties:
            metadata:
              type: object
              properties:
                name: {type: string, maxLength: 12}
            spec:
              type: object
              description: |
                Reaches <id> in {slot} as a|b, for $$(X) & `c|<d>{e}` or `f\|g`.

                - first *item*
                - second _item_

                # No heading, [no](javascript:alert(1)) link, <img src=x onerror=alert(1)> &amp; https://example.com/a_b?c=1&d=2.
              required: [size, mode]
              x-kubernetes-validations:
                - rule: "self.size < 5 ||\n  has(self.ab)"
                  message: large <widgets> need ab
              properties:
                size: {type: integer, format: int32, minimum: 0, exclusiveMinimum: true, maximum: 9}
                mode: {type: string, enum: [fast, "s|ow"], default: fast}
                modes: {type: array, items: {type: string, enum: [a, b]}}
                code: {type: string, pattern: '^(a|b)\|`$'}
                port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                timeout: {type: string, format: duration}
                note: {type: string, nullable: true, description: "Deprecated: bell \a and escape \e[31m."}
                anything: {type: object, additionalProperties: true}
                raw: {x-kubernetes-preserve-unknown-fields: true}
                open:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {known: {type: integer}}
                choice:
                  type: object
                  properties: {left: {type: string}, right: {type: string}}
                  oneOf: [{required: [left]}, {required: [right]}]
                address:
                  type: object
                  properties: {type: {type: string, default: IP}, value: {type: string}}
                  oneOf:
                    - properties: {type: {enum: [IP]}, value: {format: ipv4}}
                    - properties: {type: {not: {enum: [IP]}}}
                grid: {type: array, items: {type: array, items: {type: object, properties: {cell: {type: string}}}}}
                ab: {type: object, properties: {c: {type: object, properties: {one: {type: string}}}}}
                a: {type: object, properties: {bc: {type: object, properties: {two: {type: string}}}}}
                aB: {type: object, properties: {c: {type: object, properties: {three: {type: string}}}}}
                ab.c: {type: object, properties: {four: {type: string}}}
                "<b>x|y</b> #{z}": {type: object, properties: {"2 é": {type: boolean}}}
                properties: {type: object, properties: {items: {type: string}, type: {type: string}}}
                login:
                  type: object
                  properties:
                    password: {type: string, format: password, description: What the user signs in with.}
                    apiToken: {type: string}
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: use <v1>
      schema:
        openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: string}}}}}
    - name: v1alpha1
      served: false
      storage: false
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.org}
spec:
  group: example.org
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: records.example.org}
spec:
  group: example.org
  scope: Cluster
  names: {kind: Record, plural: records}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, properties: {data: {type: object, additionalProperties: {type: string}}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: escapes}
spec:
  group: ..
  scope: Cluster
  names: {kind: ../../Escape, plural: escapes}
  versions:
    - {name: /../v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
