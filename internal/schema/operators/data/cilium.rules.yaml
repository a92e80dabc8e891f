# kubelore constraints 1
569286648: {constraints: [{when: [{field: advertisementType, in: [PodCIDR]}], require: [{field: selector, not: true}]}]}
1098197245: {constraints: [{when: [{field: service}], require: [{field: advertisementType, in: [Service]}]}]}
2111824964: {constraints: [{require: [{field: keepAliveTimeSeconds, is: at-most, other: holdTimeSeconds}]}]}
2397353957: {constraints: [{require: [{in: [""]}, {format: ip}]}]}
2743485688: {constraints: [{when: [{field: advertisementType, in: [Service]}], require: [{field: service}]}]}
3927417174: {constraints: [{when: [{field: advertisementType, in: [Interface]}], require: [{field: interface}]}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
4205562069: {constraints: [{when: [{field: interface}], require: [{field: advertisementType, in: [Interface]}]}]}
4224055114: {constraints: [{require: [{field: spec}, {field: specs}]}]}
