# kubelore constraints 1
99535844: {constraints: [{require: [{field: expression}, {field: template}]}, {when: [{field: template}], require: [{field: expression, not: true}]}]}
