# kubelore constraints 1
1668230672: {constraints: [{when: [{field: 'old:', not: true, in: ["0"]}], require: [{is: equal, other: 'old:'}], update: true}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
