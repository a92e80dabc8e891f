stand-ins:
  - - {require: [{field: "[].matches", as: items, is: at-most, value: 128}]}
  - - at: "[]"
      when: [{field: sectionName, pattern: ., not: true}]
      require: [{unique: [group, kind, name, namespace], where: [{field: sectionName, pattern: .}]}]
      says: needs a sectionName, since another reference to the same object has one
