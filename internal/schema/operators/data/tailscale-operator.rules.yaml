# kubelore constraints 1
239528584: {constraints: [{when: [{field: serviceMonitor.enable, in: ["true"]}], require: [{field: enable, in: ["true"]}]}]}
408114525: {constraints: [{when: [{field: hostname}], require: [{field: hostnamePrefix, not: true}]}]}
639855564: {constraints: [{when: [{field: replicas, is: above, value: "1"}], require: [{field: storage.s3}]}]}
2377438725: {constraints: [{require: [{field: subnetRouter}, {field: exitNode, in: ["true"]}, {field: appConnector}]}]}
2382547717: {constraints: [{when: [{field: aws.elasticIPs}], require: [{field: aws.elasticIPs, as: items, is: at-least, other: replicas}]}]}
3523156183: {constraints: [{when: [{field: hostname}], require: [{field: replicas, not: true, is: above, value: "1"}]}]}
3577293646: {constraints: [{when: [{field: subnetRouter}], require: [{field: appConnector, not: true}]}, {when: [{field: exitNode, in: ["true"]}], require: [{field: appConnector, not: true}]}]}
4076290000: {constraints: [{require: [{field: subnetRouter}, {field: exitNode, in: ["true"]}]}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
