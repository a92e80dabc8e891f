# kubelore constraints 1
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
