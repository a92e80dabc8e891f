# Each rule is on the items of lists of these lengths, which lie on both sides of where some release's estimate passes the budget.
name: costs
fields:
  count: {type: integer}
  text: {type: string, maxLength: 250}
  free: {type: string}
  choice: {type: string, enum: [Up, Down]}
  either: {x-kubernetes-int-or-string: true, maxLength: 250}
  blob: {type: string, format: byte, maxLength: 500}
  words: {type: array, maxItems: 20, items: {type: string, maxLength: 100}}
  labels: {type: object, maxProperties: 20, additionalProperties: {type: string, maxLength: 100}}
  inner: {type: object, properties: {deep: {type: object, properties: {text: {type: string, maxLength: 250}}}}}
  pod: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
costs:
- {rule: self.count > 1, times: [3333333, 3333334]}
- {rule: "self.text.contains('a')", times: [98039, 98040]}
- {rule: has(self.inner.deep.text), times: [3000000, 4000000]}
- {rule: "self.choice.contains('U')", times: [10, 100, 4000000]}
- {rule: "self.either.matches('^a+$')", times: [10, 100, 100000]}
- {rule: "self.free.matches('^a+$')", times: [10, 100]}
- {rule: "matches(self.free, '^a+$')", times: [10, 100]}
- {rule: "self.text.lowerAscii().contains('a')", times: [10, 49504, 49505]}
- {rule: "string(self.blob).contains('a')", times: [10]}
- {rule: "self.text.split('-').all(w, w != 'a')", times: [10, 2400]}
- {rule: "self.words.map(w, w).all(w, w != 'b')", times: [10, 30000]}
- {rule: "'a' in self.words.filter(w, w != 'b')", times: [10]}
- {rule: "self.labels.all(k, self.labels[k].matches('a+'))", times: [10, 100000]}
- {rule: isQuantity(self.either), times: [10, 100, 100000]}
- {rule: "quantity(self.text) == quantity('1')", times: [10]}
- {rule: "ip(self.text) == ip('10.0.0.1')", times: [10]}
- {rule: url(self.text) == url(self.text), times: [10]}
- {rule: "dyn(self.text).contains('a')", times: [10]}
- {rule: "self.?count == self.?count", times: [10]}
- {rule: "self.?text.optMap(t, t.contains('a')).orValue(true)", times: [10]}
- {rule: "self.pod.metadata.name.contains('a')", times: [10, 100]}
- {rule: "string(self.count).contains('a')", times: [1]}
---
name: total cost
schemas:
- {type: array, maxItems: 30, items: {type: string, x-kubernetes-validations: [&rule {rule: "self.contains('a')"}, *rule, *rule, *rule, *rule, *rule, *rule, *rule, *rule, *rule]}}
- {type: array, maxItems: 30, items: {type: string, x-kubernetes-validations: [*rule, *rule, *rule, *rule, *rule, *rule, *rule, *rule, *rule, *rule, *rule]}}
- {type: array, items: {type: string, maxLength: 10, x-kubernetes-validations: [*rule]}}
- {type: array, items: {type: string, maxLength: 100, x-kubernetes-validations: [*rule]}}
- {type: array, maxItems: 0, items: {type: string, x-kubernetes-validations: [*rule]}}
- {type: object, maxProperties: 30, additionalProperties: {type: string, x-kubernetes-validations: [*rule]}}
- {type: object, maxProperties: 40, additionalProperties: {type: string, x-kubernetes-validations: [*rule]}}
- {type: array, maxItems: 100, items: {type: string, x-kubernetes-validations: [{rule: "true", messageExpression: "'a' + self"}]}}
