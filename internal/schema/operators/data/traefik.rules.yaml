# kubelore constraints 1
833444464: {constraints: [{require: [{prefix: /}]}]}
1003479722: {constraints: [{require: [{field: secret}]}, {require: [{field: configMap}]}]}
4142125156: {constraints: [{when: [{field: secret}], require: [{field: configMap, not: true}]}]}
