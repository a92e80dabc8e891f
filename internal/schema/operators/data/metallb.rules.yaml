# kubelore constraints 1
445246694: {constraints: [{require: [{as: duration, is: at-least, value: 1s}]}, {require: [{as: duration, is: below, value: 65536s}]}]}
3611510418: {constraints: [{when: [{field: serviceSelectors, as: items, is: at-least, value: "1"}, {field: aggregationLength}], require: [{field: aggregationLength, in: ["32"]}]}, {when: [{field: serviceSelectors, as: items, is: at-least, value: "1"}, {field: aggregationLengthV6}], require: [{field: aggregationLengthV6, in: ["128"]}]}]}
3624067672: {missing: true}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
