# kubelore constraints 1
223382552: {constraints: [{when: [{field: manifest}], require: [{field: manifestFrom, not: true}]}]}
228508248: {constraints: [{at: '[]', when: [{field: activeDeadlineSeconds}], require: [{field: steps, not: true}]}, {at: '[]', when: [{field: activeDeadlineSeconds}], require: [{field: dag, not: true}]}]}
792842233: {constraints: [{when: [{field: depends}], require: [{field: name, not: true, pattern: '^[0-9]'}]}, {when: [{field: dependencies}], require: [{field: name, not: true, pattern: '^[0-9]'}]}]}
1951573563: {constraints: [{when: [{field: count}], require: [{field: end, not: true}]}]}
2019983089: {constraints: [{when: [{field: depends}], require: [{field: continueOn, not: true}]}]}
2908521708: {constraints: [{when: [{field: depends}], require: [{field: dependencies, not: true}]}]}
3534807227: {constraints: [{at: '[]', when: [{field: timeout}, {field: steps}], require: [{field: timeout, in: [""]}]}, {at: '[]', when: [{field: timeout}, {field: dag}], require: [{field: timeout, in: [""]}]}]}
3711678960: {constraints: [{when: [{field: realtime, in: ["true"]}], require: [{field: value, not: true, contains: resourcesDuration.}]}]}
3811482319: {constraints: [{require: [{among: [s3, git, http, artifactory, hdfs, raw, oss, gcs, azure, plugin], is: at-most, value: "1"}]}]}
3970511308: {constraints: [{at: '[]', require: [{among: [container, script, dag, steps, resource, suspend, containerSet, data, http, plugin], is: at-most, value: "1"}]}]}
