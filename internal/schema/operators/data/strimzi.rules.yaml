# kubelore constraints 1
335241213: {constraints: [{when: [{field: type, in: [jmxPrometheusExporter]}], require: [{field: valueFrom}]}]}
723162044: {constraints: [{when: [{field: validityDays}], require: [{field: type, in: [tls]}]}, {when: [{field: renewalDays}], require: [{field: type, in: [tls]}]}]}
1770765121: {constraints: [{require: [{field: type, not: true, in: [strimziMetricsReporter]}]}]}
3047277619: {constraints: [{require: [{field: type}, {field: topologyKey}]}, {when: [{field: topologyKey, in: [""]}], require: [{field: type}]}, {when: [{field: type, in: [topology-label]}], require: [{field: topologyKey}]}, {when: [{field: type, in: [topology-label]}], require: [{field: topologyKey, not: true, in: [""]}]}]}
3056075009: {constraints: [{when: [{field: type, in: [tls]}, {field: validityDays}], require: [{field: renewalDays}]}, {when: [{field: type, in: [tls]}, {field: renewalDays}], require: [{field: validityDays}]}]}
4005099149: {constraints: [{when: [{field: type, in: [environment-variable]}], require: [{field: envVarName}]}, {when: [{field: type, in: [environment-variable]}], require: [{field: envVarName, not: true, in: [""]}]}]}
4031951634: {constraints: [{when: [{field: type, in: [tls]}, {field: renewalDays}, {field: validityDays}], require: [{field: renewalDays, is: below, other: validityDays}]}]}
