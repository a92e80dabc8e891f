# kubelore constraints 1
2404902533: {constraints: [{require: [{field: limits.cpu}]}, {require: [{field: limits.memory}]}]}
