# kubelore constraints 1
2033856: {constraints: [{require: [{not: true, as: lowercase, in: [proxy]}]}]}
3019428: {constraints: [{when: [{field: architecture}], require: [{field: version}, {field: architecture, in: [""]}]}, {when: [{field: version, in: [""]}, {field: architecture}], require: [{field: architecture, in: [""]}]}]}
6616740: {missing: true}
37050279: {missing: true, only-updates: true}
53503153: {constraints: [{require: [{field: availableMachineCount, is: at-least, other: readyMachineCount}]}]}
68472846: {missing: true, only-updates: true}
81976144: {constraints: [{require: [{format: url}]}]}
86092302: {missing: true}
105988044: {constraints: [{when: [{field: 'old:ingressIPs'}], require: [{field: ingressIPs}], update: true}]}
121842613: {constraints: [{require: [{format: url}]}, {require: [{as: scheme, in: [https]}]}]}
139924775: {constraints: [{at: '[]', require: [{unique: [""]}]}]}
141670495: {constraints: [{when: [{field: partial}], require: [{field: mode, in: [Partial]}]}, {when: [{field: mode, in: [Partial]}], require: [{field: partial}]}]}
218506776: {missing: true}
227612262: {constraints: [{require: [{field: metadata.name, is: equal, other: spec.machineConfigPool.name}, {field: spec.machineConfigPool.name, is: equal, other: 'old:spec.machineConfigPool.name'}]}]}
247112876: {constraints: [{when: [{field: openstack}], require: [{field: type, in: [OpenStack]}]}]}
247584322: {constraints: [{require: [{in: [""]}, {format: url}]}]}
251143486: {missing: true, only-updates: true}
254164792: {missing: true}
260044647: {constraints: [{at: '[]', require: [{is: member-of, other: 'old:^'}], update: true}, {require: [{field: 'old:', not: true, as: items, where: [{not: true, is: member-of, other: ^}], is: at-least, value: "1"}], update: true}]}
261035994: {constraints: [{when: [{field: 'old:state'}], require: [{field: state}], update: true}, {when: [{field: 'old:state', not: true}], require: [{field: state, not: true, in: [External]}], update: true}]}
261961761: {constraints: [{when: [{field: manual}], require: [{field: mode, in: [Manual]}]}, {when: [{field: mode, in: [Manual]}], require: [{field: manual}]}]}
273805902: {constraints: [{require: [{field: '[''machine.openshift.io/cluster-api-machine-type'']', in: [master]}]}]}
278180480: {constraints: [{when: [{field: remapIdentity}], require: [{field: matchPolicy, in: [RemapIdentity]}]}, {when: [{field: matchPolicy, in: [RemapIdentity]}], require: [{field: remapIdentity}]}]}
287220695: {constraints: [{when: [{field: action, in: [LabelDrop, LabelKeep]}], require: [{field: replacement, not: true}]}]}
294427218: {constraints: [{require: [{pattern: '^([a-zA-Z0-9-]+\.)+[a-zA-Z0-9-]+(:[0-9]{2,5})?(/[a-zA-Z0-9-_]{1,61})*/[a-zA-Z0-9-_.]+:[a-zA-Z0-9._-]+$'}, {pattern: '^[^.]+\.[^.]+\.svc:\d+\/[^\/]+\/[^\/]+:[^\/]+$'}]}]}
296416024: {constraints: [{require: [{field: claim}]}]}
303520010: {constraints: [{when: [{field: keepEqual}], require: [{field: type, in: [KeepEqual]}]}, {when: [{field: type, in: [KeepEqual]}], require: [{field: keepEqual}]}]}
303645217: {missing: true}
318256892: {constraints: [{when: [{field: 'old:', not: true, in: [Unknown]}], require: [{is: equal, other: 'old:'}], update: true}]}
321978210: {constraints: [{when: [{field: allowedRegistries}], require: [{field: blockedRegistries, not: true}]}]}
327013169: {missing: true}
332124147: {missing: true}
357975513: {missing: true}
364288167: {constraints: [{require: [{pattern: '^arn:(aws|aws-cn|aws-us-gov):iam::[0-9]{12}:role/.*$'}]}]}
408164833: {constraints: [{require: [{pattern: '^[a-zA-Z0-9._/-]+$'}]}]}
413690431: {constraints: [{require: [{not: true, in: [LegacyDeprecatedInTreeDriver]}]}]}
423087602: {constraints: [{when: [{field: pinnedResources}, {field: id}], require: [{field: id, in: [dev]}]}]}
438541725: {constraints: [{require: [{field: action, in: [LabelDrop, LabelKeep]}, {field: sourceLabels}]}]}
473239157: {constraints: [{when: [{field: 'old:resourceTags'}], require: [{field: resourceTags}], update: true}, {when: [{field: 'old:resourceTags', not: true}], require: [{field: resourceTags, not: true}], update: true}]}
483756396: {constraints: [{when: [{field: architecture}, {field: image}], require: [{field: architecture, in: [""]}, {field: image, in: [""]}]}]}
500709940: {missing: true}
506350630: {missing: true}
507673029: {constraints: [{when: [{field: status.bootImageSkewEnforcementStatus.mode, in: [Automatic]}], require: [{field: spec.managedBootImages}, {field: status.managedBootImagesStatus}]}]}
514333605: {constraints: [{when: [{field: 'old:', not: true}], require: [{field: targetRevision, not: true}]}]}
516834075: {constraints: [{when: [{field: modulus}], require: [{field: sourceLabels, as: items, is: at-least, value: "1"}]}]}
519420241: {missing: true}
531149618: {constraints: [{require: [{field: claim}, {field: expression}]}, {when: [{field: expression}], require: [{field: claim, not: true}]}]}
549745897: {constraints: [{require: [{pattern: '^[0-9]+\.[0-9]+\.([0-9]{8}|[0-9]{12})-[0-9]+$'}]}]}
571179262: {missing: true}
615391018: {constraints: [{when: [{field: scope, in: [Internal]}], require: [{field: providerParameters.aws.networkLoadBalancer.eipAllocations, not: true}]}]}
637163340: {constraints: [{require: [{is: at-least, other: 'old:'}], update: true}]}
648059468: {constraints: [{require: [{field: machineCount, is: at-least, other: updatedMachineCount}]}]}
661692482: {constraints: [{require: [{not: true, contains: ;}]}]}
676849667: {constraints: [{when: [{field: lastFailedGeneration}], require: [{field: lastFailedGenerationError}]}]}
680140004: {constraints: [{when: [{field: 'old:', not: true, in: [""]}], require: [{is: equal, other: 'old:'}], update: true}]}
685177902: {constraints: [{when: [{field: uppercase}], require: [{field: type, in: [Uppercase]}]}, {when: [{field: type, in: [Uppercase]}], require: [{field: uppercase}]}]}
689376420: {constraints: [{when: [{field: zoneAffinity.type, in: [HostGroup]}], require: [{field: regionAffinity.type, in: [ComputeCluster]}]}]}
689886872: {missing: true}
708510283: {constraints: [{when: [{field: clusterHosted}, {field: dnsType}], require: [{field: dnsType, in: [ClusterHosted]}]}]}
709450833: {constraints: [{when: [{field: 'old:defaultStream'}], require: [{field: defaultStream}], update: true}]}
733394707: {constraints: [{require: [{in: [""]}, {as: scheme, in: [https]}]}]}
737374350: {constraints: [{when: [{field: ecdsa}], require: [{field: algorithm, in: [ECDSA]}]}, {when: [{field: algorithm, in: [ECDSA]}], require: [{field: ecdsa}]}]}
747330261: {constraints: [{require: [{not: true, pattern: .*#.*}]}]}
754712364: {constraints: [{when: [{field: currentRevision}], require: [{field: revisions, as: items, where: [{field: name, is: equal, other: ^currentRevision}], is: at-least, value: "1"}]}]}
760885918: {constraints: [{require: [{prefix: 'arn:aws'}]}, {require: [{pattern: '^arn:aws(-[a-z]+)?:iam::[0-9]{12}:role/.+$'}]}]}
766136580: {constraints: [{require: [{after: /, as: integer, is: at-most, value: "29"}]}, {require: [{after: /, as: integer, is: at-least, value: "0"}]}]}
778034320: {constraints: [{when: [{field: 'old:unmanagedCustomResourceDefinitions'}], require: [{field: unmanagedCustomResourceDefinitions}], update: true}]}
787685134: {constraints: [{when: [{prefix: /dev/}], require: [{in: [/dev/stdout, /dev/stderr, /dev/null]}]}]}
795558608: {constraints: [{when: [{field: oauth2}], require: [{field: type, in: [OAuth2]}]}, {when: [{field: type, in: [OAuth2]}], require: [{field: oauth2}]}]}
804011169: {constraints: [{when: [{field: openstack}], require: [{field: platform, in: [OpenStack]}]}, {when: [{field: platform, in: [OpenStack]}], require: [{field: openstack}]}]}
833444464: {constraints: [{require: [{prefix: /}]}]}
838102242: {constraints: [{when: [{field: networkDiagnostics.mode, in: [Disabled]}], require: [{field: networkDiagnostics.sourcePlacement, not: true}]}, {when: [{field: networkDiagnostics.mode, in: [Disabled]}], require: [{field: networkDiagnostics.targetPlacement, not: true}]}]}
859816441: {missing: true}
881611575: {constraints: [{require: [{field: name, not: true, pattern: '(?i)^(host|authorization|content-encoding|content-type|x-prometheus-remote-write-version|user-agent|connection|keep-alive|proxy-authenticate|proxy-authorization|www-authenticate)$'}]}]}
942017439: {missing: true}
995826169: {constraints: [{when: [{pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m))+$'}], require: [{as: duration, is: at-most, value: 15m}]}]}
1011415851: {constraints: [{when: [{as: items, where: [{field: type, in: [None]}], is: at-least, value: "1"}], require: [{as: items, is: equal, value: "1"}]}]}
1012422966: {constraints: [{when: [{field: sigv4}], require: [{field: type, in: [SigV4]}]}, {when: [{field: type, in: [SigV4]}], require: [{field: sigv4}]}]}
1015272979: {constraints: [{when: [{field: desiredGeneration}, {field: currentGeneration}], require: [{field: desiredGeneration, is: at-least, other: currentGeneration}]}]}
1032194709: {constraints: [{at: '[]', require: [{field: action.type, in: [Delete]}, {field: action.set.value, pattern: '^(?:%(?:%|(?:\{[-+]?[QXE](?:,[-+]?[QXE])*\})?\[(?:res\.hdr\([0-9A-Za-z-]+\)|ssl_c_der)(?:,(?:lower|base64))*\])|[^%[:cntrl:]])+$'}]}]}
1068372460: {constraints: [{require: [{not: true, prefix: subnet-}]}]}
1074314331: {missing: true}
1083412369: {constraints: [{when: [{field: ibmcloud}], require: [{field: driverType, in: [IBMCloud]}]}, {when: [{field: driverType, in: [IBMCloud]}], require: [{field: ibmcloud}]}]}
1088138978: {constraints: [{require: [{format: url}]}, {require: [{as: scheme, in: [http, https]}]}]}
1091094500: {constraints: [{when: [{field: logos}], require: [{field: customLogoFile, not: true}]}]}
1122004569: {missing: true}
1122286138: {constraints: [{require: [{not: true, as: lowercase, in: [host]}]}]}
1144911603: {missing: true}
1145165767: {missing: true}
1149280368: {constraints: [{when: [{field: automatic}], require: [{field: mode, in: [Automatic]}]}, {when: [{field: mode, in: [Automatic]}], require: [{field: automatic}]}]}
1162526130: {missing: true}
1172316761: {constraints: [{when: [{field: lowercase}], require: [{field: type, in: [Lowercase]}]}, {when: [{field: type, in: [Lowercase]}], require: [{field: lowercase}]}]}
1174550947: {constraints: [{when: [{field: buildPod}], require: [{field: imageBuilderType, in: [PodImageBuilder]}]}]}
1184392953: {missing: true}
1200026319: {constraints: [{when: [{field: fulcioCAWithRekor}], require: [{field: policyType, in: [FulcioCAWithRekor]}]}, {when: [{field: policyType, in: [FulcioCAWithRekor]}], require: [{field: fulcioCAWithRekor}]}]}
1204562695: {constraints: [{at: '[]', require: [{unique: [name]}]}]}
1210599132: {constraints: [{when: [{field: enabled}], require: [{field: state, in: [Enabled]}]}]}
1218547107: {constraints: [{when: [{field: 'old:', in: [CustomNoUpgrade]}], require: [{in: [CustomNoUpgrade]}], update: true}]}
1219590047: {constraints: [{when: [{contains: '*'}], require: [{pattern: '^\*(?:\.(?:[a-zA-Z0-9]|[a-zA-Z0-9][a-zA-Z0-9-]*[a-zA-Z0-9]))+$'}]}]}
1221058390: {constraints: [{when: [{field: 'old:resourceGroup'}], require: [{field: resourceGroup}], update: true}]}
1232067077: {constraints: [{when: [{field: restart}], require: [{field: type, in: [Restart]}]}, {when: [{field: type, in: [Restart]}], require: [{field: restart}]}]}
1234141540: {constraints: [{when: [{field: manual}], require: [{field: mode, in: [Manual]}]}, {when: [{field: mode, in: [Manual]}], require: [{field: manual}]}]}
1293587657: {constraints: [{when: [{field: mtu}, {field: networkType}], require: [{field: networkType, in: [""]}, {field: mode, in: [Live]}]}]}
1307650251: {constraints: [{when: [{field: image}], require: [{field: type, in: [Image]}]}, {when: [{field: type, in: [Image]}], require: [{field: image}]}]}
1359687716: {constraints: [{when: [{field: requiredClaim}], require: [{field: type, in: [RequiredClaim]}]}, {when: [{field: type, in: [RequiredClaim]}], require: [{field: requiredClaim}]}]}
1367485647: {constraints: [{when: [{field: action, in: [LabelDrop, LabelKeep]}], require: [{field: sourceLabels, not: true}]}]}
1373567406: {constraints: [{require: [{not: true, contains: '?'}]}, {require: [{not: true, contains: '#'}]}]}
1384877275: {constraints: [{require: [{pattern: '^[a-zA-Z0-9:._\\-]+\..'}]}]}
1409445629: {missing: true}
1419694268: {missing: true}
1468994329: {missing: true}
1473646333: {missing: true}
1479846262: {constraints: [{require: [{not: true, as: lowercase, in: [cookie]}]}]}
1480613567: {missing: true}
1480666003: {constraints: [{require: [{field: machineCount, is: at-least, other: availableMachineCount}]}]}
1485977546: {missing: true}
1545761407: {constraints: [{require: [{not: true, prefix: openshift-io}]}, {require: [{not: true, prefix: kubernetes-io}]}]}
1596794975: {constraints: [{when: [{field: action, in: [LabelDrop, LabelKeep]}], require: [{field: targetLabel, not: true}]}]}
1597564813: {constraints: [{when: [{field: replace}], require: [{field: type, in: [Replace]}]}, {when: [{field: type, in: [Replace]}], require: [{field: replace}]}]}
1601762014: {constraints: [{require: [{pattern: '^[a-zA-Z0-9_-]+$'}]}]}
1632459456: {missing: true, only-updates: true}
1641112261: {constraints: [{when: [{field: subnets.ids}, {field: eipAllocations}], require: [{field: subnets.ids, as: items, is: equal, other: eipAllocations}, {field: subnets.names}]}]}
1666677699: {constraints: [{when: [{field: 'old:', in: [OKD]}], require: [{not: true, in: [""]}], update: true}]}
1667685235: {missing: true}
1671688123: {constraints: [{require: [{after: /, as: integer, is: at-most, value: "30"}]}, {require: [{after: /, as: integer, is: at-least, value: "0"}]}]}
1690242078: {missing: true}
1691467646: {constraints: [{require: [{not: true, pattern: .*@.*}]}]}
1717333942: {missing: true, only-updates: true}
1728017036: {constraints: [{when: [{field: availabilityZone}, {field: rootVolume}], require: [{field: rootVolume.availabilityZone}]}]}
1740080632: {constraints: [{when: [{field: machines_v1beta1_machine_openshift_io}], require: [{field: machineType, in: [machines_v1beta1_machine_openshift_io]}]}, {when: [{field: machineType, in: [machines_v1beta1_machine_openshift_io]}], require: [{field: machines_v1beta1_machine_openshift_io}]}]}
1743655856: {constraints: [{at: '[]', require: [{unique: [revision]}]}]}
1748884576: {constraints: [{require: [{not: true, suffix: /}]}]}
1758234174: {constraints: [{require: [{not: true, as: lowercase, in: [strict-transport-security]}]}]}
1783898401: {missing: true}
1797453049: {constraints: [{require: [{pattern: '^[a-zA-Z0-9-_]+$'}]}]}
1837280819: {constraints: [{when: [{field: defaultNetwork.ovnKubernetesConfig.gatewayConfig.ipForwarding}], require: [{field: defaultNetwork.ovnKubernetesConfig.gatewayConfig.ipForwarding, is: equal, other: 'old:defaultNetwork.ovnKubernetesConfig.gatewayConfig.ipForwarding'}, {field: defaultNetwork.ovnKubernetesConfig.gatewayConfig.ipForwarding, in: [Restricted, Global]}], update: true}]}
1845212804: {constraints: [{when: [{field: 'old:cloudControllerManager'}], require: [{field: cloudControllerManager}], update: true}, {when: [{field: 'old:cloudControllerManager', not: true}], require: [{field: cloudControllerManager, not: true}], update: true}]}
1845419694: {constraints: [{when: [{field: 'old:', in: [Active]}], require: [{is: equal, other: 'old:'}], update: true}]}
1847198158: {constraints: [{when: [{field: 'old:', not: true}], require: [{field: currentRevision, not: true}]}]}
1857975783: {constraints: [{when: [{field: rsa}], require: [{field: algorithm, in: [RSA]}]}, {when: [{field: algorithm, in: [RSA]}], require: [{field: rsa}]}]}
1866054376: {missing: true}
1899926169: {constraints: [{when: [{field: spec.managedBootImages.machineManagers}, {field: status.bootImageSkewEnforcementStatus.mode, in: [Automatic]}], require: [{field: spec.managedBootImages.machineManagers, as: items, is: at-least, value: "1"}]}]}
1917695213: {constraints: [{require: [{before: '@', pattern: '^([a-zA-Z0-9-]+\.)+[a-zA-Z0-9-]+(:[0-9]{2,5})?/([a-zA-Z0-9-_]{0,61}/)?[a-zA-Z0-9-_.]*?$'}]}]}
1924579404: {constraints: [{when: [{field: internal}], require: [{field: type, in: [Internal]}]}]}
1926745003: {constraints: [{when: [{field: architecture}, {field: image}], require: [{field: architecture, in: [""]}, {field: image, in: [""]}]}]}
1936085270: {constraints: [{when: [{field: scope, in: [Internal]}, {field: providerParameters.openstack.floatingIP}], require: [{field: providerParameters.openstack.floatingIP, in: [""]}]}]}
1945868050: {constraints: [{when: [{field: azure}], require: [{field: platform, in: [Azure]}]}, {when: [{field: platform, in: [Azure]}], require: [{field: azure}]}]}
1977894765: {constraints: [{require: [{field: '[''machine.openshift.io/cluster-api-machine-role'']', in: [master]}]}]}
1988623223: {missing: true}
1992233504: {constraints: [{when: [{field: defaultNetwork.ovnKubernetesConfig.routeAdvertisements, in: [Enabled]}], require: [{field: additionalRoutingCapabilities.providers, as: items, where: [{in: [FRR]}], is: at-least, value: "1"}]}]}
1993776990: {constraints: [{when: [{field: vsphere}], require: [{field: platform, in: [VSphere]}]}, {when: [{field: platform, in: [VSphere]}], require: [{field: vsphere}]}]}
2007864210: {constraints: [{when: [{field: exactRepository}], require: [{field: matchPolicy, in: [ExactRepository]}]}, {when: [{field: matchPolicy, in: [ExactRepository]}], require: [{field: exactRepository}]}]}
2031623958: {missing: true}
2038223921: {constraints: [{when: [{field: lastFailedGeneration}, {field: desiredGeneration}], require: [{field: desiredGeneration, is: at-least, other: lastFailedGeneration}]}]}
2054820521: {constraints: [{when: [{field: containerImport}], require: [{field: type, in: [ContainerImport]}]}, {when: [{field: type, in: [ContainerImport]}], require: [{field: containerImport}]}]}
2095446293: {constraints: [{when: [{field: spec.capabilities.additionalEnabledCapabilities, as: items, where: [{in: [marketplace]}], is: at-least, value: "1"}], require: [{field: spec.capabilities.baselineCapabilitySet}]}, {when: [{field: spec.capabilities.baselineCapabilitySet, in: [None]}, {field: spec.capabilities.additionalEnabledCapabilities, as: items, where: [{in: [marketplace]}], is: at-least, value: "1"}], require: [{field: spec.capabilities.additionalEnabledCapabilities, as: items, where: [{in: [OperatorLifecycleManager]}], is: at-least, value: "1"}, {field: status.capabilities.enabledCapabilities, as: items, where: [{in: [OperatorLifecycleManager]}], is: at-least, value: "1"}]}]}
2099156085: {constraints: [{when: [{field: configMap}], require: [{field: from, in: [ConfigMap]}]}, {when: [{field: from, in: [ConfigMap]}], require: [{field: configMap}]}]}
2100467896: {constraints: [{when: [{field: 'old:featureSet'}], require: [{field: featureSet}], update: true}]}
2108080159: {constraints: [{when: [{field: 'old:apiServerInternalIPs'}], require: [{field: apiServerInternalIPs}], update: true}]}
2127327573: {constraints: [{when: [{field: custom}], require: [{field: mode, in: [Custom]}]}, {when: [{field: mode, in: [Custom]}], require: [{field: custom}]}]}
2129236792: {missing: true}
2148537423: {missing: true}
2153506629: {constraints: [{require: [{not: true, contains: ','}]}]}
2178212661: {constraints: [{when: [{field: labelMap}], require: [{field: type, in: [LabelMap]}]}, {when: [{field: type, in: [LabelMap]}], require: [{field: labelMap}]}]}
2183892674: {missing: true}
2187946057: {constraints: [{require: [{not: true, in: [/]}]}]}
2224496838: {constraints: [{when: [{field: gcp}], require: [{field: platform, in: [GCP]}]}, {when: [{field: platform, in: [GCP]}], require: [{field: gcp}]}]}
2256794282: {constraints: [{when: [{field: accessReview}], require: [{field: state, in: [AccessReview]}]}, {when: [{field: state, in: [AccessReview]}], require: [{field: accessReview}]}]}
2292423324: {constraints: [{when: [{pattern: '.*:([\w][\w.-]{0,127})$'}], require: [{pattern: '^(localhost:[0-9]+)$'}]}]}
2312230100: {constraints: [{when: [{field: sendPolicy, in: [Default]}], require: [{field: custom.sendIntervalSeconds, in: ["0"]}]}]}
2318607548: {missing: true}
2328126709: {missing: true}
2369323695: {constraints: [{when: [{pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m))+$'}], require: [{as: duration, is: at-least, value: 1ms}]}]}
2382768683: {constraints: [{require: [{not: true, contains: //}]}, {require: [{not: true, suffix: /}]}, {require: [{not: true, contains: ..}]}]}
2388481643: {missing: true}
2407897368: {missing: true}
2437207934: {constraints: [{when: [{field: arn}], require: [{field: type, in: [ARN]}]}, {when: [{field: type, in: [ARN]}], require: [{field: arn}]}]}
2449587496: {missing: true}
2465435685: {constraints: [{require: [{field: machineCount, is: at-least, other: unavailableMachineCount}]}]}
2516536250: {constraints: [{require: [{in: ["", AWS]}]}]}
2518985157: {constraints: [{when: [{field: spec.capabilities.additionalEnabledCapabilities, as: items, where: [{in: [baremetal]}], is: at-least, value: "1"}], require: [{field: spec.capabilities.baselineCapabilitySet}]}, {when: [{field: spec.capabilities.baselineCapabilitySet, in: [None]}, {field: spec.capabilities.additionalEnabledCapabilities, as: items, where: [{in: [baremetal]}], is: at-least, value: "1"}], require: [{field: spec.capabilities.additionalEnabledCapabilities, as: items, where: [{in: [MachineAPI]}], is: at-least, value: "1"}, {field: status.capabilities.enabledCapabilities, as: items, where: [{in: [MachineAPI]}], is: at-least, value: "1"}]}]}
2528690626: {constraints: [{when: [{field: 'old:', in: [DevPreviewNoUpgrade]}], require: [{in: [DevPreviewNoUpgrade]}], update: true}]}
2550453401: {constraints: [{require: [{as: items, where: [{field: targetRevision}, {field: targetRevision, not: true, in: ["0"]}], is: at-most, value: "1"}]}]}
2554200367: {constraints: [{require: [{field: machineCount, is: at-least, other: readyMachineCount}]}]}
2584169803: {constraints: [{require: [{not: true, contains: .}]}]}
2585156777: {constraints: [{when: [{field: 'old:vsphere', not: true}, {field: vsphere}], require: [{field: vsphere.vcenters, as: items, is: below, value: "2"}], update: true}]}
2613895120: {constraints: [{when: [{field: action, in: [LabelDrop, LabelKeep]}], require: [{field: modulus, not: true}]}]}
2627529494: {constraints: [{when: [{field: resource, in: [controlplanemachinesets]}], require: [{field: selection.mode, in: [All, None]}]}]}
2628306940: {constraints: [{require: [{field: email}, {field: hostname}]}]}
2657597326: {constraints: [{require: [{pattern: \.(service|socket|device|mount|automount|swap|target|path|timer|snapshot|slice|scope)$}]}]}
2677373756: {missing: true}
2684642993: {constraints: [{when: [{field: pki}], require: [{field: policyType, in: [PKI]}]}, {when: [{field: policyType, in: [PKI]}], require: [{field: pki}]}]}
2697550569: {constraints: [{require: [{field: name, pattern: '^[a-zA-Z0-9_-]+$'}]}]}
2728198721: {constraints: [{require: [{field: metadata.name, in: [cluster]}]}]}
2775728969: {constraints: [{when: [{field: gitImport}], require: [{field: type, in: [GitImport]}]}, {when: [{field: type, in: [GitImport]}], require: [{field: gitImport}]}]}
2799126823: {constraints: [{require: [{format: dns-1035-label}]}]}
2806814801: {constraints: [{when: [{field: 'old:resourceLabels'}], require: [{field: resourceLabels}], update: true}, {when: [{field: 'old:resourceLabels', not: true}], require: [{field: resourceLabels, not: true}], update: true}]}
2813397593: {constraints: [{when: [{field: zoneAffinity.type, in: [ComputeCluster]}], require: [{field: regionAffinity.type, in: [Datacenter]}]}]}
2830012808: {constraints: [{require: [{pattern: '^ocp-release-bundle-[0-9]+\.[0-9]+\.[0-9]+-[A-Za-z0-9._-]+$'}]}]}
2830608813: {constraints: [{require: [{field: metadata.name, is: equal, other: spec.node.name}]}]}
2833434464: {constraints: [{when: [{field: 'old:', as: items, is: at-least, value: "1"}], require: [{as: items, is: equal, other: 'old:'}], update: true}, {require: [{as: items, is: below, value: "2"}, {as: items, is: equal, other: 'old:'}], update: true}]}
2846973868: {missing: true}
2850797956: {constraints: [{require: [{field: request}, {field: limit}]}]}
2881119995: {missing: true}
2884584615: {constraints: [{require: [{pattern: '^((((?:[a-zA-Z0-9]|[a-zA-Z0-9][a-zA-Z0-9-]*[a-zA-Z0-9])(?:\.(?:[a-zA-Z0-9]|[a-zA-Z0-9][a-zA-Z0-9-]*[a-zA-Z0-9]))+(?::[0-9]+)?)|(localhost(?::[0-9]+)?))(?:(?:/[a-z0-9]+(?:(?:(?:[._]|__|[-]*)[a-z0-9]+)+)?)+)?)(?::([\w][\w.-]{0,127}))?(?:@([A-Za-z][A-Za-z0-9]*(?:[-_+.][A-Za-z][A-Za-z0-9]*)*[:][[:xdigit:]]{32,}))?$'}, {contains: '*'}]}]}
2898804032: {constraints: [{require: [{not: true, in: ['*']}]}]}
2925014094: {constraints: [{when: [{as: items, where: [{field: type, in: [Reboot]}], is: at-least, value: "1"}], require: [{as: items, is: equal, value: "1"}]}]}
2933846059: {constraints: [{require: [{format: ip}]}]}
2946242466: {constraints: [{when: [{field: ocpVersion}], require: [{field: mode, in: [OCPVersion]}]}, {when: [{field: mode, in: [OCPVersion]}], require: [{field: ocpVersion}]}]}
2956414003: {constraints: [{when: [{field: basicAuth}], require: [{field: type, in: [BasicAuth]}]}, {when: [{field: type, in: [BasicAuth]}], require: [{field: basicAuth}]}]}
2965829535: {constraints: [{when: [{field: 'old:', in: [TechPreviewNoUpgrade]}], require: [{in: [TechPreviewNoUpgrade]}], update: true}]}
3014107254: {constraints: [{when: [{field: action, in: [LabelDrop, LabelKeep]}], require: [{field: separator, not: true}]}]}
3028074210: {constraints: [{require: [{before: '@', pattern: '^([a-zA-Z0-9-]+\.)+[a-zA-Z0-9-]+(:[0-9]{2,5})?/([a-zA-Z0-9-_]{0,61}/)?[a-zA-Z0-9-_.]*?$'}]}]}
3054037157: {constraints: [{require: [{pattern: ^\S+@\S+$}]}]}
3061140221: {missing: true}
3061524869: {constraints: [{when: [{field: action, in: [Replace, HashMod]}], require: [{field: targetLabel}]}]}
3074783121: {constraints: [{require: [{pattern: '^arn:(aws|aws-cn|aws-us-gov|aws-iso|aws-iso-b|aws-iso-e|aws-iso-f):kms:[a-z0-9-]+:[0-9]{12}:(key|alias)/.*$'}]}]}
3113402951: {constraints: [{require: [{not: true, contains: ''''}]}]}
3125732313: {constraints: [{when: [{field: custom}], require: [{field: mode, in: [Custom]}]}, {when: [{field: mode, in: [Custom]}], require: [{field: custom}]}]}
3136168657: {constraints: [{require: [{pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m))+$'}]}]}
3136273995: {constraints: [{require: [{pattern: '^[0-9]+\.[0-9]+\.[0-9]+$'}]}]}
3167347926: {constraints: [{require: [{before: '@', pattern: '^(localhost|([a-zA-Z0-9-]+\.)+[a-zA-Z0-9-]+)(:[0-9]{2,5})?/([a-zA-Z0-9-_]{0,61}/)?[a-zA-Z0-9-_.]*?$'}]}]}
3176990094: {constraints: [{when: [{field: rhcosVersion}], require: [{field: mode, in: [RHCOSVersion]}]}, {when: [{field: mode, in: [RHCOSVersion]}], require: [{field: rhcosVersion}]}]}
3188767059: {missing: true, only-updates: true}
3202778450: {constraints: [{when: [{field: 'old:vsphereStorageDriver'}], require: [{field: vsphereStorageDriver}], update: true}]}
3205429625: {missing: true}
3216812982: {constraints: [{at: '[]', require: [{pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'}]}]}
3226337878: {constraints: [{require: [{pattern: '^[A-Za-z0-9-]+$'}]}]}
3239274635: {missing: true}
3266133755: {missing: true}
3272799395: {missing: true}
3276663604: {constraints: [{when: [{field: disabled}], require: [{field: state, in: [Disabled]}]}]}
3280253558: {missing: true}
3296186438: {constraints: [{when: [{field: full}], require: [{field: mode, in: [Full]}]}]}
3316804773: {constraints: [{require: [{not: true, pattern: \s}]}]}
3343062791: {constraints: [{when: [{field: action, in: [Replace, LabelMap]}], require: [{field: replacement}]}]}
3375941641: {constraints: [{require: [{format: cidr}]}, {require: [{before: ., as: integer, is: above, value: "0"}]}]}
3382575006: {constraints: [{when: [{field: nutanix}], require: [{field: platform, in: [Nutanix]}]}, {when: [{field: platform, in: [Nutanix]}], require: [{field: nutanix}]}]}
3389900980: {missing: true}
3392943987: {missing: true}
3419184414: {constraints: [{require: [{pattern: '.*\.[a-zA-Z]{2,5}$'}]}]}
3463829340: {constraints: [{when: [{field: safeAuthorization}], require: [{field: type, in: [SafeAuthorization]}]}, {when: [{field: type, in: [SafeAuthorization]}], require: [{field: safeAuthorization}]}]}
3470132526: {missing: true}
3476096117: {constraints: [{require: [{format: cidr}]}]}
3495320936: {constraints: [{require: [{pattern: '^[a-zA-Z0-9._-]+$'}]}]}
3500236579: {missing: true}
3504024052: {missing: true}
3507495623: {constraints: [{require: [{prefix: eipalloc-}]}]}
3507715751: {missing: true}
3540141338: {constraints: [{require: [{format: dns-label}]}]}
3541120783: {missing: true}
3543460377: {constraints: [{when: [{contains: /}], require: [{prefix: /}]}]}
3555311748: {constraints: [{require: [{pattern: '^[a-z]+[_a-z]*[a-z]([/a-z][_a-z]*)?[a-z]$'}]}]}
3582964624: {missing: true}
3587495571: {constraints: [{when: [{field: set}], require: [{field: type, in: [Set]}]}, {when: [{field: type, in: [Set]}], require: [{field: set}]}]}
3604301093: {constraints: [{when: [{field: aws}], require: [{field: platform, in: [AWS]}]}, {when: [{field: platform, in: [AWS]}], require: [{field: aws}]}]}
3613970686: {constraints: [{require: [{field: '[''machine.openshift.io/cluster-api-cluster'']'}]}]}
3680454421: {constraints: [{when: [{field: hashMod}], require: [{field: type, in: [HashMod]}]}, {when: [{field: type, in: [HashMod]}], require: [{field: hashMod}]}]}
3690096972: {constraints: [{when: [{field: reload}], require: [{field: type, in: [Reload]}]}, {when: [{field: type, in: [Reload]}], require: [{field: reload}]}]}
3698195744: {missing: true}
3719329443: {constraints: [{when: [{field: bearerToken}], require: [{field: type, in: [BearerToken]}]}, {when: [{field: type, in: [BearerToken]}], require: [{field: bearerToken}]}]}
3733591580: {constraints: [{when: [{field: action, in: [HashMod]}], require: [{field: modulus}]}, {when: [{field: action, in: [HashMod]}], require: [{field: modulus, not: true, in: ["0"]}]}]}
3735500693: {constraints: [{when: [{field: 'old:vcenters', not: true}, {field: vcenters}], require: [{field: vcenters, as: items, is: below, value: "2"}], update: true}]}
3738581204: {constraints: [{require: [{field: ids, as: items, is: at-least, value: "1"}, {field: names, as: items, is: at-least, value: "1"}]}]}
3750950945: {constraints: [{when: [{field: key}], require: [{field: cert}]}, {when: [{field: cert}], require: [{field: key}]}]}
3756303983: {constraints: [{require: [{format: qualified-name}]}]}
3762792582: {constraints: [{when: [{field: 'old:status'}], require: [{field: status}], update: true}]}
3770374930: {constraints: [{when: [{field: 'old:', in: [CSIWithMigrationDriver]}], require: [{in: [CSIWithMigrationDriver]}], update: true}]}
3775891310: {constraints: [{when: [{field: customConfig}], require: [{field: deploymentMode, in: [CustomConfig]}]}, {when: [{field: deploymentMode, in: [CustomConfig]}], require: [{field: customConfig}]}]}
3791507778: {missing: true}
3796198890: {constraints: [{require: [{field: 'old:', not: true, as: items, where: [{not: true, is: member-of, other: ^}], is: at-least, value: "1"}], update: true}]}
3800004379: {constraints: [{when: [{field: filters}], require: [{field: type, in: [Filters]}]}, {when: [{field: type, in: [Filters]}], require: [{field: filters}]}]}
3811081596: {constraints: [{when: [{field: id}], require: [{field: type, in: [ID]}]}, {when: [{field: type, in: [ID]}], require: [{field: id}]}]}
3821155109: {constraints: [{when: [{field: spec.managedBootImages.machineManagers, as: items, where: [{field: resource, in: [machinesets]}, {field: apiGroup, in: [machine.openshift.io]}], is: at-least, value: "1"}, {field: status.bootImageSkewEnforcementStatus.mode, in: [Automatic]}], require: [{field: spec.managedBootImages.machineManagers, as: items, where: [{field: resource, in: [machinesets]}, {field: apiGroup, in: [machine.openshift.io]}, {field: selection.mode, in: [All]}], is: at-least, value: "1"}]}]}
3853464658: {constraints: [{require: [{field: ocpVersion}, {field: rhcosVersion}]}]}
3893108764: {constraints: [{require: [{contains: /}]}]}
3933263074: {missing: true}
3936216586: {missing: true}
3947752123: {missing: true, only-updates: true}
3954720391: {constraints: [{require: [{pattern: '^[A-Za-z_][A-Za-z0-9_]*$'}]}]}
3971568010: {constraints: [{when: [{field: prefix}], require: [{field: prefixPolicy, in: [Prefix]}]}, {when: [{field: prefixPolicy, in: [Prefix]}], require: [{field: prefix.prefixString}]}, {require: [{field: prefix.prefixString, not: true, in: [""]}]}]}
3993194892: {constraints: [{when: [{field: publicKey}], require: [{field: policyType, in: [PublicKey]}]}, {when: [{field: policyType, in: [PublicKey]}], require: [{field: publicKey}]}]}
4003111088: {constraints: [{require: [{not: true, as: lowercase, in: [set-cookie]}]}]}
4003134355: {missing: true}
4011920223: {constraints: [{require: [{not: true, prefix: __}]}]}
4014360246: {constraints: [{when: [{field: hostGroup}], require: [{field: type, in: [HostGroup]}]}, {when: [{field: type, in: [HostGroup]}], require: [{field: hostGroup}]}]}
4014704947: {constraints: [{when: [{field: uuid}], require: [{field: type, in: [UUID]}]}, {when: [{field: type, in: [UUID]}], require: [{field: uuid}]}]}
4030653215: {constraints: [{at: '[]', require: [{field: action.type, in: [Delete]}, {field: action.set.value, pattern: '^(?:%(?:%|(?:\{[-+]?[QXE](?:,[-+]?[QXE])*\})?\[(?:req\.hdr\([0-9A-Za-z-]+\)|ssl_c_der)(?:,(?:lower|base64))*\])|[^%[:cntrl:]])+$'}]}]}
4039874042: {missing: true, only-updates: true}
4049063872: {constraints: [{require: [{format: dns-name}]}]}
4053202659: {missing: true}
4064627570: {constraints: [{when: [{field: name}], require: [{field: type, in: [Name]}]}, {when: [{field: type, in: [Name]}], require: [{field: name}]}]}
4066791896: {constraints: [{when: [{field: 'old:observedRevisionGeneration'}], require: [{field: observedRevisionGeneration}], update: true}]}
4071316532: {constraints: [{when: [{format: url}], require: [{as: scheme, in: [http, https]}]}]}
4076758001: {missing: true}
4095130382: {constraints: [{require: [{not: true, contains: ':'}]}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
4125256412: {constraints: [{require: [{is: equal, other: 'old:'}, {field: mode}], update: true}]}
4128703989: {missing: true}
4145885088: {missing: true}
4153806960: {constraints: [{when: [{field: aws}], require: [{field: type, in: [AWS]}]}, {when: [{field: type, in: [AWS]}], require: [{field: aws}]}]}
4163532690: {missing: true}
4209002045: {constraints: [{when: [{field: subnets.names}, {field: eipAllocations}], require: [{field: subnets.names, as: items, is: equal, other: eipAllocations}, {field: subnets.ids}]}]}
4216948690: {constraints: [{when: [{field: status.managedBootImagesStatus.machineManagers}, {field: status.bootImageSkewEnforcementStatus.mode, in: [Automatic]}], require: [{field: status.managedBootImagesStatus.machineManagers, as: items, where: [{field: selection.mode, in: [All]}, {field: resource, in: [machinesets]}, {field: apiGroup, in: [machine.openshift.io]}], is: at-least, value: "1"}]}]}
4224642941: {constraints: [{when: [{field: 'old:currentRevision'}], require: [{field: currentRevision}], update: true}]}
4237646540: {constraints: [{when: [{field: architecture}], require: [{field: version}, {field: architecture, in: [""]}]}, {when: [{field: version, in: [""]}, {field: architecture}], require: [{field: architecture, in: [""]}]}]}
4238409179: {constraints: [{when: [{field: persistentVolume}], require: [{field: type, in: [PersistentVolume]}]}, {when: [{field: type, in: [PersistentVolume]}], require: [{field: persistentVolume}]}]}
4241499265: {constraints: [{require: [{is: at-least, other: 'old:'}, {in: ["0"]}], update: true}, {when: [{field: 'old:', not: true, is: above, value: "0"}], require: [{is: at-least, other: 'old:'}], update: true}]}
4259790789: {constraints: [{require: [{pattern: '^((\*|[a-z0-9]([a-z0-9-]*[a-z0-9])?)(\.(\*|[a-z0-9]([a-z0-9-]*[a-z0-9])?))*)(:[0-9]+)?(/[-a-z0-9._/]*)?$'}]}]}
4265720649: {constraints: [{when: [{field: job}], require: [{field: imageBuilderType, in: [Job]}]}, {when: [{field: imageBuilderType, in: [Job]}], require: [{field: job}]}]}
4267383728: {constraints: [{require: [{pattern: '^(((?:[a-zA-Z0-9]|[a-zA-Z0-9][a-zA-Z0-9-]*[a-zA-Z0-9])(?:\.(?:[a-zA-Z0-9]|[a-zA-Z0-9][a-zA-Z0-9-]*[a-zA-Z0-9]))+(?::[0-9]+)?)|(localhost(?::[0-9]+)?))(?:(?:/[a-z0-9]+(?:(?:(?:[._]|__|[-]*)[a-z0-9]+)+)?)+)?$'}]}]}
4278051491: {constraints: [{when: [{field: dropEqual}], require: [{field: type, in: [DropEqual]}]}, {when: [{field: type, in: [DropEqual]}], require: [{field: dropEqual}]}]}
4283722448: {missing: true}
4286015069: {constraints: [{require: [{pattern: '^[0-9A-Za-z_.:/=+-@ ]+$'}]}]}
