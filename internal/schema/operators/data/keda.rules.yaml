# kubelore constraints 1
1326737971: {constraints: [{when: [{field: minReplicaCount}, {field: maxReplicaCount}], require: [{field: minReplicaCount, is: at-most, other: maxReplicaCount}]}, {when: [{field: minReplicaCount}], require: [{field: minReplicaCount, is: at-most, other: maxReplicaCount}, {field: minReplicaCount, is: at-most, value: "100"}]}]}
