# kubelore constraints 1
2001641344: {constraints: [{require: [{field: configMapName}, {field: secretName}]}]}
3633507362: {constraints: [{when: [{field: configMapName}], require: [{field: secretName, not: true}]}]}
