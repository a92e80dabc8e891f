# kubelore constraints 1
521360750: {constraints: [{require: [{in: [DeleteCluster, DeleteWorkers, DeleteSelf, DeleteNone]}]}]}
1289508254: {constraints: [{require: [{in: [ray.io/kuberay-operator, kueue.x-k8s.io/multikueue]}]}]}
2354582182: {constraints: [{require: [{field: onSuccess}, {field: deletionRules}]}, {require: [{field: onFailure}, {field: deletionRules}]}]}
3121704757: {constraints: [{when: [{field: onSuccess}], require: [{field: deletionRules, not: true}]}, {when: [{field: onFailure}], require: [{field: deletionRules, not: true}]}]}
3257812609: {constraints: [{require: [{field: jobStatus}, {field: jobDeploymentStatus}]}]}
3774608275: {constraints: [{when: [{field: jobStatus}], require: [{field: jobDeploymentStatus, not: true}]}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
