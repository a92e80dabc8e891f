stand-ins:
  # References to one parent must all name a section, or none of them may.
  - - &sections
      at: "[]"
      when: [{field: sectionName, pattern: ., not: true}]
      require: [{unique: &parent [group, kind, name, namespace], where: [{field: sectionName, pattern: .}]}]
      says: needs a sectionName, since another reference to the same object has one
  - - *sections
    - at: "[]"
      when: [{field: port, not: true}]
      require: [{unique: *parent, where: [{field: port}]}]
      says: needs a port, since another reference to the same object has one
  - - at: "[]"
      when: &whole [{field: sectionName, pattern: ., not: true}, {field: port, not: true}]
      require: [{unique: *parent, where: [{field: sectionName, pattern: .}]}]
      says: &part needs a sectionName or a port, since another reference to the same object has one
    - {at: "[]", when: *whole, require: [{unique: *parent, where: [{field: port}]}], says: *part}

  # A Gateway lists each address once.
  - - &ip-once
      at: "[]"
      when: [&ip {field: type, in: [IPAddress]}, {field: value, pattern: .}]
      require: [{unique: [type, value]}]
      says: &repeats repeats an earlier address
    - &empty-ip-once {at: "[]", when: [*ip, &empty {field: value, in: [""]}], require: [{unique: [type], where: [*empty]}], says: *repeats}
  - [*ip-once, *empty-ip-once, {at: "[]", when: [*ip], require: [{field: value}]}]
  - - &host-once {at: "[]", when: [&host {field: type, in: [Hostname]}, {field: value, pattern: .}], require: [{unique: [type, value]}], says: *repeats}
    - &empty-host-once {at: "[]", when: [*host, *empty], require: [{unique: [type], where: [*empty]}], says: *repeats}
  - [*host-once, *empty-host-once, {at: "[]", when: [*host], require: [{field: value}]}]

  # Listeners that share a port and a protocol each need a hostname of their own.
  - - {at: "[]", when: [{field: hostname}], require: [{unique: [port, protocol, hostname]}]}
    - at: "[]"
      when: [{field: hostname, not: true}]
      require: [{unique: [port, protocol], where: [{field: port}]}]
      says: needs a hostname, since another listener has the same port and protocol

  - - {require: [{field: "[].matches", as: items, is: at-most, value: 128}]}
  - - {when: [{in: [""], not: true}], require: [{format: dns-label}]}
  - - at: "[]"
      when: [{contains: "*"}]
      require: [{pattern: '^\*(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)+$'}]
      says: may have a wildcard only as the whole first label of a DNS name
