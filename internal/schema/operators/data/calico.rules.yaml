# kubelore constraints 1
19006371: {constraints: [{at: 'ports[]', when: [{field: ^to, as: items, where: [{field: networks}], is: at-least, value: "1"}], require: [{field: namedPort, not: true}]}, {at: 'ports[]', when: [{field: ^to, as: items, where: [{field: nodes}], is: at-least, value: "1"}], require: [{field: namedPort, not: true}]}]}
54204551: {constraints: [{when: [{field: destination.services}], require: [{field: destination.ports, not: true, as: items, is: at-least, value: "1"}]}, {when: [{field: destination.services}], require: [{field: destination.notPorts, not: true, as: items, is: at-least, value: "1"}]}]}
96486987: {constraints: [{when: [{field: allowedUses, as: items, where: [{in: [LoadBalancer]}], is: at-least, value: "1"}, {field: ipipMode}], require: [{field: ipipMode, in: ["", Never]}]}, {when: [{field: allowedUses, as: items, where: [{in: [LoadBalancer]}], is: at-least, value: "1"}, {field: vxlanMode}], require: [{field: vxlanMode, in: ["", Never]}]}]}
255635378: {constraints: [{when: [{field: peerSelector}, {field: asNumber}], require: [{field: peerSelector, in: [""]}, {field: asNumber, in: ["0"]}]}]}
545120361: {constraints: [{when: [{field: doNotTrack, in: ["true"]}], require: [{field: preDNAT, not: true, in: ["true"]}]}]}
552278766: {constraints: [{when: [{field: metadata.name, in: [kube-baseline]}], require: [{field: spec.defaultAction, in: [Pass]}]}]}
997816129: {constraints: [{when: [{field: node}, {field: nodeSelector}], require: [{field: node, in: [""]}, {field: nodeSelector, in: [""]}]}]}
1107577087: {constraints: [{when: [{field: localWorkloadSelector}, {field: peerSelector}], require: [{field: localWorkloadSelector, in: [""]}, {field: peerSelector, in: [""]}]}]}
1204584800: {constraints: [{at: 'types[]', when: [{field: ^preDNAT, in: ["true"]}], require: [{not: true, in: [Egress]}]}]}
1289885861: {constraints: [{when: [{field: peerIP}, {field: peerSelector}], require: [{field: peerIP, in: [""]}, {field: peerSelector, in: [""]}]}]}
1435294308: {constraints: [{require: [{field: interfaceName}, {field: expectedIPs, as: items, is: at-least, value: "1"}]}, {when: [{field: interfaceName, in: [""]}], require: [{field: expectedIPs, as: items, is: at-least, value: "1"}]}]}
1792013095: {constraints: [{when: [{field: routeTableRange}], require: [{field: routeTableRanges, not: true}]}]}
1825862501: {constraints: [{when: [{field: nodeMeshMaxRestartTime}, {field: nodeToNodeMeshEnabled}], require: [{field: nodeToNodeMeshEnabled, in: ["true"]}]}]}
1862095039: {constraints: [{when: [{field: nodeMeshPassword}, {field: nodeToNodeMeshEnabled}], require: [{field: nodeToNodeMeshEnabled, in: ["true"]}]}]}
1986292179: {constraints: [{require: [{field: metadata.name, in: [default]}]}]}
2057970707: {constraints: [{when: [{field: code}], require: [{field: type}]}]}
2156146032: {constraints: [{at: 'allowedUses[]', when: [{field: ^allowedUses, as: items, where: [{in: [LoadBalancer]}], is: at-least, value: "1"}], require: [{not: true, in: [Workload, Tunnel]}]}]}
2261987994: {constraints: [{when: [{field: localWorkloadSelector}, {field: peerIP}], require: [{field: localWorkloadSelector, in: [""]}, {field: peerIP, in: [""]}]}]}
2363670487: {constraints: [{when: [{field: metadata.name, in: [kube-admin]}], require: [{field: spec.defaultAction, in: [Pass]}]}]}
2431505579: {constraints: [{when: [{field: http}, {field: protocol}], require: [{field: protocol, in: [TCP, "6"]}]}]}
2912828825: {constraints: [{when: [{field: matchOperator}], require: [{field: cidr}, {field: matchOperator, in: [""]}]}, {when: [{field: cidr, in: [""]}, {field: matchOperator}], require: [{field: matchOperator, in: [""]}]}, {when: [{field: cidr}], require: [{field: matchOperator}, {field: cidr, in: [""]}]}, {when: [{field: matchOperator, in: [""]}, {field: cidr}], require: [{field: cidr, in: [""]}]}]}
3085534319: {constraints: [{when: [{field: localWorkloadSelector}], require: [{field: localWorkloadSelector, in: [""]}, {field: asNumber}]}, {when: [{field: localWorkloadSelector}, {field: asNumber, in: ["0"]}], require: [{field: localWorkloadSelector, in: [""]}]}]}
3126512886: {constraints: [{when: [{field: metadata.name, in: [kube-baseline]}], require: [{field: spec.defaultAction, in: [Pass]}]}]}
3129275111: {constraints: [{when: [{field: preDNAT, in: ["true"]}], require: [{field: egress, not: true, as: items, is: at-least, value: "1"}]}]}
3246329603: {constraints: [{when: [{field: http}], require: [{field: action, in: [Allow]}]}]}
3346343311: {constraints: [{when: [{field: operations, as: items, is: at-least, value: "1"}], require: [{field: action, in: [Accept]}]}]}
3346721789: {constraints: [{when: [{field: cidr, contains: ':'}, {field: ipipMode}], require: [{field: ipipMode, in: [Never, ""]}]}]}
3375099722: {constraints: [{require: [{contains: ':'}, {contains: .}]}, {when: [{contains: .}], require: [{not: true, contains: ':'}]}]}
3408496084: {constraints: [{require: [{field: node}]}, {require: [{field: node, not: true, in: [""]}]}]}
3431341201: {constraints: [{when: [{field: doNotTrack, in: ["true"]}], require: [{field: applyOnForward, in: ["true"]}]}, {when: [{field: preDNAT, in: ["true"]}], require: [{field: applyOnForward, in: ["true"]}]}]}
3511299568: {constraints: [{require: [{field: metadata.name}]}, {when: [{field: metadata.name, in: [default]}], require: [{field: spec}]}, {when: [{field: metadata.name, prefix: node.}], require: [{field: spec}]}, {when: [{field: spec.nodeSelector}], require: [{field: metadata.name, not: true, in: [default]}]}, {when: [{field: spec.nodeSelector}], require: [{field: metadata.name, not: true, prefix: node.}]}]}
3753942172: {constraints: [{when: [{field: metadata.name, in: [kube-admin]}], require: [{field: spec.defaultAction, in: [Pass]}]}]}
3892812369: {constraints: [{when: [{field: metadata.name, in: [default]}], require: [{field: spec.defaultAction, in: [Deny]}]}]}
4089264964: {constraints: [{when: [{field: ipipMode}, {field: vxlanMode}], require: [{field: ipipMode, in: [Never, ""]}, {field: vxlanMode, in: [Never, ""]}]}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
4182944344: {constraints: [{when: [{field: prefixLength}], require: [{field: cidr}]}, {when: [{field: prefixLength}], require: [{field: cidr, not: true, in: [""]}]}]}
4186785571: {constraints: [{when: [{field: metadata.name, in: [default]}], require: [{field: spec.defaultAction, in: [Deny]}]}]}
