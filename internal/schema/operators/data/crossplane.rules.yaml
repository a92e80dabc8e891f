# kubelore constraints 1
165170641: {constraints: [{require: [{as: items, is: at-least, value: "1"}]}]}
274120640: {constraints: [{require: [{field: claimNames, not: true}]}]}
329453890: {constraints: [{when: [{field: name}], require: [{field: matchLabels, not: true}]}]}
811443097: {constraints: [{when: [{field: 'old:', in: [Active]}], require: [{is: equal, other: 'old:'}], update: true}]}
895144620: {constraints: [{require: [{field: resourceRef}, {field: resourceSelector}]}]}
952694946: {constraints: [{require: [{field: name}, {field: matchLabels}]}, {when: [{field: matchLabels}], require: [{field: name, not: true}]}]}
1183993406: {constraints: [{when: [{field: connectionSecretKeys}], require: [{field: scope, in: [LegacyCluster]}]}]}
1502727698: {constraints: [{when: [{field: claimNames}], require: [{field: scope, in: [LegacyCluster]}]}]}
1602414690: {constraints: [{require: [{field: by}, {field: reason}]}]}
1616634509: {constraints: [{require: [{field: source, in: [Secret]}]}, {require: [{field: secretRef}]}]}
1659761307: {constraints: [{require: [{pattern: '^[^\.\/]+(\.[^\.\/]+)+(\/[^\/:@]+)+(:[^:@]+(@sha256.+)?|@sha256.+)$'}]}]}
1704996864: {constraints: [{require: [{field: plural, format: lowercase}]}]}
2017073101: {constraints: [{when: [{field: of.resourceRef.namespace}], require: [{field: by}]}, {when: [{field: of.resourceSelector.namespace}], require: [{field: by}]}]}
2854773058: {constraints: [{require: [{field: connectionSecretKeys, not: true}]}]}
2994019615: {constraints: [{when: [{field: singular}], require: [{field: singular, format: lowercase}]}]}
3270230279: {constraints: [{require: [{field: strategy, in: [Webhook]}]}, {require: [{field: webhook}]}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
4126306582: {constraints: [{require: [{field: mode, in: [Pipeline]}]}, {require: [{field: pipeline}]}]}
