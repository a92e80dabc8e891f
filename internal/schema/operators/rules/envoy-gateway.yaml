stand-ins:
  - - {when: [{field: requestBody}], require: [{field: method, as: lowercase, in: [post, put]}]}
