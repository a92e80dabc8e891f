stand-ins:
  - - {require: [{pattern: &wildcard '^(\*[^*]*|[^*]*\*?)$'}], says: "may have one *, at its start or its end"}
  - - {at: "[]", require: [{key: true, pattern: *wildcard}], says: "may have one *, at its start or its end"}
