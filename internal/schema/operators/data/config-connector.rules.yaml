# kubelore constraints 1
340561630: {constraints: [{when: [{field: verticalPodAutoscalerMode}, {field: containers, as: items, is: at-least, value: "1"}], require: [{field: verticalPodAutoscalerMode, in: [Disabled]}]}]}
867101976: {constraints: [{require: [{field: metadata.name, in: [cnrm-controller-manager]}]}]}
1059987645: {constraints: [{require: [{not: true, in: [NULL_VALUE]}]}, {require: [{field: vmwareEngineNetworkRef}, {field: computeNetworkRef}]}, {when: [{field: computeNetworkRef}], require: [{field: vmwareEngineNetworkRef, not: true}]}]}
1340395229: {constraints: [{require: [{among: [organizationRef, folderRef, projectRef, projectWebRef, computeServiceRef, appEngineRef], is: equal, value: "1"}]}]}
1364601092: {constraints: [{require: [{field: backendServiceRef}, {field: wasmPluginRef}]}, {when: [{field: wasmPluginRef}], require: [{field: backendServiceRef, not: true}]}]}
1503473806: {constraints: [{require: [{field: user}, {field: group}]}, {when: [{field: group}], require: [{field: user, not: true}]}]}
1917693856: {constraints: [{require: [{not: true, in: [NULL_VALUE]}]}, {require: [{field: projectRef}, {field: folderRef}, {field: organizationRef}]}, {when: [{field: folderRef}, {field: projectRef}], require: [{field: organizationRef}]}, {when: [{field: organizationRef}, {field: folderRef}], require: [{field: projectRef}]}, {when: [{field: organizationRef}, {field: projectRef}], require: [{field: folderRef}]}]}
2662913325: {constraints: [{require: [{among: [organizationRef, projectRef], is: equal, value: "1"}]}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
