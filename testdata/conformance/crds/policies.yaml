# Each expression is a variable of a ValidatingAdmissionPolicy, which also has the list variables.words.
name: policies
policies:
- object.spec.replicas < 1.5
- object.metadata.namespace == 'a'
- request.namespace == 'a'
- has(namespaceObject.metadata.namespace)
- object.?spec.hasValue()
- variables.missing
- variables.words.size() > 1
- sets.contains(variables.words, ['a'])
- variables.words.all(i, w, i < 1)
- variables.words.first().hasValue()
- variables.words.sort() == ['a']
- variables.words.includes('a')
- isIP(object.spec.ip)
- isSemver(object.spec.version)
- format.uri().validate('a').hasValue()
- type(object.?spec) == optional_type
- authorizer.group('').resource('pods').check('list').allowed()
- authorizer.group('').resource('pods').fieldSelector('a=b').check('list').allowed()
- authorizer.group('').resource('pods').labelSelector('a=b').check('list').allowed()
- object.spec.name.matches('[')
- object.spec.name.find('[') == 'a'
- "[1, 'a'].size() > 0"
- "1"
