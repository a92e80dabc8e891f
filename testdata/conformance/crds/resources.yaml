# Each document is a CRD whose spec has these fields, and a custom resource for each of the values.
name: formats
fields:
  int32: {type: integer, format: int32}
  int64: {type: integer, format: int64}
  wide: {type: integer, format: int32, maximum: 4294967295}
  low: {type: integer, format: int32, minimum: -4294967295}
  step: {type: integer, format: int32, multipleOf: 4294967296}
  uint32: {type: integer, format: uint32}
  float: {type: number, format: float}
  double: {type: number, format: double}
  numberAsDate: {type: number, format: date}
  integerAsDate: {type: integer, format: date}
  integerAsByte: {type: integer, format: byte}
  booleanAsDate: {type: boolean, format: date}
  listAsDate: {type: array, format: date, items: {type: string}}
  objectAsDate: {type: object, format: date}
  stringAsInt32: {type: string, format: int32}
  either: {x-kubernetes-int-or-string: true, format: int32}
  eitherDate: {x-kubernetes-int-or-string: true, format: date}
  short: {type: string, format: k8s-short-name}
  long: {type: string, format: k8s-long-name}
  notShort: {type: string, not: {format: k8s-short-name}}
  unknown: {type: string, format: datetim}
  ipv4: {type: string, format: ipv4}
  ipv6: {type: string, format: ipv6}
  cidr: {type: string, format: cidr}
  mac: {type: string, format: mac}
  uri: {type: string, format: uri}
  email: {type: string, format: email}
  hostname: {type: string, format: hostname}
  uuid: {type: string, format: uuid}
  byte: {type: string, format: byte}
  date: {type: string, format: date}
  time: {type: string, format: date-time}
  duration: {type: string, format: duration}
  objectId: {type: string, format: bsonobjectid}
  colour: {type: string, format: hexcolor}
values:
- {int32: 5}
- {int32: 3000000000}
- {int64: 9000000000}
- {wide: 64512}
- {low: 1}
- {step: 0}
- {uint32: -1}
- {float: 1.5}
- {float: 3.5e+38}
- {double: 3.5e+38}
- {numberAsDate: 1.5}
- {integerAsDate: 1}
- {integerAsByte: 1}
- {booleanAsDate: true}
- {listAsDate: [a]}
- {objectAsDate: {}}
- {stringAsInt32: a}
- {either: 3000000000}
- {either: a}
- {eitherDate: 1}
- {eitherDate: a}
- {short: web}
- {short: Not_Short}
- {long: a.b}
- {long: A_b}
- {notShort: web}
- {notShort: Not_Short}
- {unknown: a}
- {ipv4: 10.0.0.1}
- {ipv4: 010.0.0.1}
- {ipv4: "::ffff:10.0.0.1"}
- {ipv4: 10.0.0.256}
- {ipv6: "2001:db8::1"}
- {ipv6: "::ffff:010.0.0.1"}
- {ipv6: "2001:00db8::1"}
- {ipv6: "fe80::1%eth0"}
- {cidr: 10.0.0.0/8}
- {cidr: 010.0.0.0/8}
- {cidr: 10.0.0.0/08}
- {cidr: 10.0.0.0}
- {mac: "00:00:5e:00:53:01"}
- {mac: 00005e005301}
- {mac: a}
- {uri: "https://example.com/a"}
- {uri: example}
- {uri: "https://example.com:x/"}
- {uri: "https://[a]/"}
- {uri: "https://a:1:2/"}
- {email: a@example.com}
- {email: "a@[10.0.0.1]"}
- {email: "a.@example.com"}
- {email: a}
- {hostname: a.example.com}
- {hostname: a-b}
- {hostname: a--b.example.com}
- {hostname: a.b1}
- {hostname: a_b}
- {hostname: ""}
- {uuid: 123e4567e89b12d3a456426614174000}
- {uuid: a}
- {byte: YQ==}
- {byte: YQ}
- {byte: ""}
- {byte: "YQ-_"}
- {byte: "YWJj\nYWJj"}
- {date: "2024-02-29"}
- {date: "2023-02-29"}
- {time: "2024-01-01T00:00:00Z"}
- {time: "2024-01-01t00:00:00z"}
- {time: "2024-01-01T00:00:00"}
- {time: "2024-01-01T25:00:00Z"}
- {time: ""}
- {duration: 1h}
- {duration: 3 days}
- {duration: "5"}
- {duration: ""}
- {objectId: 507f1f77bcf86cd799439011}
- {objectId: a}
- {colour: "#fff"}
- {colour: red}
---
name: nulls
fields:
  plain: {type: string}
  nullable: {type: string, nullable: true}
  defaulted: {type: string, default: a}
  both: {type: string, nullable: true, default: a}
  choice: {type: string, nullable: true, enum: [a]}
  object: {type: object, properties: {a: {type: string}}}
  needs: {type: object, required: [a], properties: {a: {type: string}}}
  needsNullable: {type: object, required: [a], properties: {a: {type: string, nullable: true}}}
  needsDefaulted: {type: object, required: [a], properties: {a: {type: string, default: a}}}
  list: {type: array, items: {type: string}}
  nullableItems: {type: array, items: {type: string, nullable: true}}
  defaultedItems: {type: array, items: {type: string, default: a}}
  map: {type: object, additionalProperties: {type: string}}
  defaultedValues: {type: object, additionalProperties: {type: string, default: a}}
  either: {x-kubernetes-int-or-string: true}
  any: {x-kubernetes-preserve-unknown-fields: true}
  open: {type: object, x-kubernetes-preserve-unknown-fields: true}
  few: {type: object, maxProperties: 1, properties: {a: {type: string, default: a}, b: {type: string}}}
values:
- {plain: null}
- {nullable: null}
- {defaulted: null}
- {both: null}
- {choice: null}
- {object: null}
- {object: {a: null}}
- {needs: {a: null}}
- {needsNullable: {a: null}}
- {needsDefaulted: {}}
- {needsDefaulted: {a: null}}
- {list: null}
- {list: [null]}
- {nullableItems: [null]}
- {defaultedItems: [null]}
- {map: {a: null}}
- {defaultedValues: {a: null}}
- {either: null}
- {any: null}
- {open: null}
- {open: {a: null}}
- {few: {b: b}}
---
name: values
fields:
  integer: {type: integer}
  number: {type: number}
  bounded: {type: integer, minimum: 0.5, maximum: 9.5}
  huge: {type: integer, maximum: 9223372036854775807}
  vast: {type: integer, maximum: 18446744073709551615}
  even: {type: integer, multipleOf: 2}
  half: {type: integer, multipleOf: 0.5}
  tenth: {type: number, multipleOf: 0.1}
  choice: {type: number, enum: [1, 2.5]}
  word: {type: string, enum: [Up]}
  letters: {type: string, maxLength: 2}
  pattern: {type: string, pattern: "^[a-z]+$"}
  either: {x-kubernetes-int-or-string: true}
  eitherOf: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: "^[0-9]+%$"}
  one: {type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}
  closed: {type: object}
  anyValue: {type: object, additionalProperties: true}
  noValue: {type: object, additionalProperties: false}
  open: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {known: {type: object}}}
  openList: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object}}
  embedded: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
values:
- {integer: 1.5}
- {integer: 1.0e+3}
- {integer: 1.0e+19}
- {integer: "1"}
- {number: 1}
- {bounded: 0}
- {bounded: 5}
- {huge: 5}
- {vast: 5}
- {even: 3}
- {even: -4}
- {half: 3}
- {tenth: 0.3}
- {tenth: -0.3}
- {tenth: 0.35}
- {tenth: 3}
- {choice: 1}
- {choice: 2}
- {word: up}
- {letters: éé}
- {letters: abc}
- {pattern: ""}
- {either: 1.5}
- {either: true}
- {eitherOf: 5}
- {eitherOf: a}
- {one: {a: a}}
- {one: {a: a, b: b}}
- {closed: {a: a}}
- {anyValue: {a: a}}
- {anyValue: {a: {b: b}}}
- {anyValue: {a: [{b: b}]}}
- {noValue: {a: a}}
- {open: {a: {b: b}}}
- {open: {known: {a: a}}}
- {openList: [{a: a}]}
- {embedded: {apiVersion: v1, kind: Pod}}
- {embedded: {kind: Pod}}
- {embedded: {apiVersion: a/b/c, kind: Pod}}
- {embedded: {apiVersion: v1, kind: a_b}}
- {embedded: {apiVersion: v1, kind: Pod, metadata: {name: a/b}}}
- {embedded: {apiVersion: v1, kind: Pod, metadata: {name: A_b}}}
- {embedded: {apiVersion: v1, kind: Pod, metadata: {labels: {a: b c}}}}
- {embedded: {apiVersion: v1, kind: Pod, metadata: {labels: {a: 1}}}}
- {embedded: {apiVersion: v1, kind: Pod, metadata: {colour: red}}}
---
name: lists
fields:
  set: {type: array, x-kubernetes-list-type: set, items: {type: string}}
  numbers: {type: array, x-kubernetes-list-type: set, items: {type: number}}
  objects: {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic, properties: {a: {type: string}}}}
  keyed:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [a, b]
    items: {type: object, required: [a], properties: {a: {type: string}, b: {type: string, default: b}, c: {type: string}}}
  atomic: {type: array, x-kubernetes-list-type: atomic, items: {type: string}}
values:
- {set: [a, b]}
- {set: [a, a]}
- {numbers: [1, 1.5, 1.5]}
- {objects: [{a: a}, {a: b}]}
- {objects: [{a: a}, {a: a}]}
- {keyed: [{a: a}, {a: a, b: c}]}
- {keyed: [{a: a}, {a: a, b: b}]}
- {keyed: [{a: a, c: a}, {a: a, c: b}]}
- {keyed: [{b: b}]}
- {atomic: [a, a]}
---
name: rules
fields:
  small: {type: integer, x-kubernetes-validations: [{rule: self < 5}]}
  nullable: {type: string, nullable: true, x-kubernetes-validations: [{rule: self == 'a'}]}
  holder: {type: object, properties: {a: {type: string, nullable: true}}, x-kubernetes-validations: [{rule: has(self.a)}]}
  empty: {type: object, x-kubernetes-validations: [{rule: self == self}]}
  whole: {type: number, x-kubernetes-validations: [{rule: self > 0.5}]}
  either: {x-kubernetes-int-or-string: true, x-kubernetes-validations: [{rule: "self == 5"}]}
  mixed: {x-kubernetes-int-or-string: true, x-kubernetes-validations: [{rule: "self < 1.5"}]}
  joined: {type: array, maxItems: 3, items: {type: string, maxLength: 3}, x-kubernetes-validations: [{rule: "self.join('-') == 'a-b'"}]}
  set: {type: array, maxItems: 3, x-kubernetes-list-type: set, items: {type: integer}, x-kubernetes-validations: [{rule: "self == [2, 1]"}]}
  repeats: {type: array, maxItems: 3, x-kubernetes-list-type: set, items: {type: integer}, x-kubernetes-validations: [{rule: "self != [1, 1]"}]}
  hour: {type: string, format: date-time, x-kubernetes-validations: [{rule: self.getHours() == 0}]}
  span: {type: string, format: duration, x-kubernetes-validations: [{rule: "self < duration('1h')"}]}
  bytes: {type: string, format: byte, maxLength: 8, x-kubernetes-validations: [{rule: "size(self) == 3"}]}
  part: {type: string, maxLength: 8, x-kubernetes-validations: [{rule: "self.indexOf('a', 1) < 0"}]}
  address: {type: string, maxLength: 40, x-kubernetes-validations: [{rule: isURL(self)}]}
  fixed: {type: string, maxLength: 8, x-kubernetes-validations: [{rule: self == oldSelf}]}
values:
- {small: 1}
- {small: 9}
- {nullable: null}
- {holder: {a: null}}
- {holder: {a: a}}
- {empty: {}}
- {whole: 1}
- {either: 5}
- {either: a}
- {mixed: 1}
- {joined: [a, b]}
- {set: [1, 2]}
- {repeats: [1, 2]}
- {hour: "2024-01-01T02:00:00+02:00"}
- {span: 5m}
- {span: 1d}
- {bytes: YWJj}
- {bytes: "+///"}
- {part: b}
- {part: bb}
- {address: "https://example.com"}
- {address: a}
- {fixed: a}
---
name: ranges
fields:
  inside: {type: string, maxLength: 40, x-kubernetes-validations: [{rule: "cidr('10.0.0.0/8').containsCIDR(self)"}]}
  address: {type: string, maxLength: 40, x-kubernetes-validations: [{rule: isIP(self)}]}
  range: {type: string, maxLength: 40, x-kubernetes-validations: [{rule: isCIDR(self)}]}
values:
- {inside: 10.0.0.0/16}
- {inside: 10.1.0.0/16}
- {inside: 11.0.0.0/16}
- {address: 10.0.0.1}
- {address: 010.0.0.1}
- {range: 10.0.0.1/8}
---
name: first value
fields:
  once: {type: string, maxLength: 8, x-kubernetes-validations: [{rule: "oldSelf.hasValue() || self == 'a'", optionalOldSelf: true}]}
values:
- {once: a}
- {once: b}
