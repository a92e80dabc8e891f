refusals:
  - &secret
    kinds: [ExternalSecret]
    versions: [v1beta1, v1]
    by: webhook
    source: apis/externalsecrets/v1/externalsecret_validator.go
    at: spec.target
    when: [{field: creationPolicy, in: [Merge, None, CreateOrMerge]}]
    require: [{field: deletionPolicy, in: [Delete], not: true}]
  - {<<: *secret, when: [{field: creationPolicy, in: [None]}], require: [{field: deletionPolicy, in: [Merge], not: true}]}
  - &later
    <<: *secret
    from: 0.10.0
    at: spec
    when: []
    require: [{field: data, as: items, is: at-least, value: 1}, {field: dataFrom, as: items, is: at-least, value: 1}]
    says: needs an item in data or dataFrom
  - {<<: *later, at: "spec.dataFrom[]", require: [{among: [extract, find, sourceRef.generatorRef], is: at-most, value: 1}], says: ""}
  - {<<: *later, at: "spec.dataFrom[]", require: [{field: extract}, {field: find}, {field: sourceRef}], says: ""}
  - <<: *later
    at: spec.data[]
    when: [{field: ^spec.target}, {field: ^spec.target.deletionPolicy, in: [Delete, Merge], not: true}]
    require: [{unique: [secretKey]}]
    says: has the secretKey of an earlier item
