# kubelore constraints 1
30314: {constraints: [{when: [{field: http.backendRef.group}], require: [{field: http.backendRef.group, in: [""]}]}]}
47130706: {constraints: [{when: [{field: replacePrefixMatch}], require: [{field: type, in: [ReplacePrefixMatch]}]}]}
51424628: {constraints: [{require: [{among: [xForwardedFor, customHeader, directSourceIP], is: equal, value: "1"}]}]}
72057041: {constraints: [{when: [{field: group}], require: [{field: group, in: [gateway.networking.k8s.io]}]}]}
118964719: {constraints: [{require: [{field: remoteJWKS}, {field: localJWKS}]}]}
131477396: {constraints: [{when: [{field: recomputeRoute, in: ["true"]}], require: [{field: claimToHeaders, as: items, is: at-least, value: "1"}]}]}
144626282: {constraints: [{when: [{field: group, in: [""]}, {field: kind, in: [Service]}], require: [{field: port}]}]}
148782792: {constraints: [{when: [{field: loadBalancerSourceRanges}], require: [{field: type, in: [LoadBalancer]}]}]}
189886600: {constraints: [{when: [{field: admissionControl}, {field: targetRef}], require: [{field: targetRef.kind, in: [Gateway, ListenerSet, HTTPRoute, GRPCRoute]}]}, {at: 'targetRefs[]', when: [{field: ^admissionControl}], require: [{field: kind, in: [Gateway, ListenerSet, HTTPRoute, GRPCRoute]}]}, {at: 'targetSelectors[]', when: [{field: ^admissionControl}], require: [{field: kind, in: [Gateway, ListenerSet, HTTPRoute, GRPCRoute]}]}]}
214717665: {constraints: [{at: 'backendRefs[]', require: [{field: group, in: [""]}]}]}
237731421: {constraints: [{require: [{field: kind, in: [ConfigMap]}]}, {when: [{field: group}], require: [{field: group, in: [""]}]}]}
272286686: {constraints: [{at: 'backendRefs[]', require: [{field: group, in: ["", gateway.envoyproxy.io]}]}]}
327015644: {constraints: [{when: [{field: grpc.backendRef.kind}], require: [{field: grpc.backendRef.kind, in: [Service]}]}]}
355387468: {constraints: [{when: [{field: maxRejectionPercent}], require: [{field: maxRejectionPercent, is: at-least, value: "0"}]}, {when: [{field: maxRejectionPercent}], require: [{field: maxRejectionPercent, is: at-most, value: "100"}]}]}
358017854: {constraints: [{require: [{not: true, in: [""]}]}]}
405217957: {constraints: [{at: '[]', when: [{field: ^, as: items, where: [{field: fqdn, not: true}], is: at-least, value: "1"}], require: [{field: fqdn, not: true}]}]}
515024939: {constraints: [{when: [{field: shadowMode, in: ["true"]}, {field: processingMode.request.body}], require: [{field: processingMode.request.body, in: [Streamed]}]}, {when: [{field: shadowMode, in: ["true"]}, {field: processingMode.response.body}], require: [{field: processingMode.response.body, in: [Streamed]}]}]}
550264786: {constraints: [{require: [{field: clientCIDRs}, {field: jwt}, {field: headers}]}]}
552328769: {constraints: [{when: [{field: type, in: [DynamicResolver]}], require: [{field: endpoints, not: true}]}]}
552539447: {constraints: [{require: [{field: backendRefs, as: items, is: at-least, value: "1"}]}]}
554965478: {constraints: [{require: [{pattern: '^[a-zA-Z0-9._-]+(:[0-9]+)?(/[a-zA-Z0-9._/-]+)?(:[a-zA-Z0-9._-]+)?(@sha256:[a-z0-9]+)?$'}]}]}
557661778: {constraints: [{require: [{pattern: '^[a-zA-Z0-9._/-]+(:[a-zA-Z0-9._-]+)?(@sha256:[a-z0-9]+)?$'}]}]}
601609359: {constraints: [{at: 'backendRefs[]', require: [{field: kind, in: [Service, Backend]}]}]}
603303182: {constraints: [{at: '[]', require: [{field: shadowMode, not: true}]}]}
654658334: {constraints: [{when: [{field: zoneAware.preferLocal}], require: [{field: zoneAware.weightedZones, not: true}]}]}
672730776: {constraints: [{when: [{field: grpc}], require: [{field: type, in: [GRPC]}]}]}
677204446: {constraints: [{when: [{field: failOpen, in: ["true"]}], require: [{field: processingMode.request.body, not: true, in: [FullDuplexStreamed]}]}, {when: [{field: failOpen, in: ["true"]}], require: [{field: processingMode.response.body, not: true, in: [FullDuplexStreamed]}]}]}
681799056: {constraints: [{at: 'targetRefs[]', require: [{field: kind, in: [Gateway, HTTPRoute, GRPCRoute]}]}]}
687466051: {constraints: [{require: [{field: targetRef}, {field: targetRefs}, {field: targetSelectors, as: items, is: at-least, value: "1"}]}, {when: [{field: targetRefs}, {field: targetRef}], require: [{field: targetSelectors, as: items, is: at-least, value: "1"}]}]}
703811492: {constraints: [{require: [{field: type}]}, {when: [{field: json}], require: [{field: type, in: [JSON]}]}, {when: [{field: type, in: [JSON]}], require: [{field: json}]}]}
751778170: {constraints: [{when: [{field: http.backendRef.kind}], require: [{field: http.backendRef.kind, in: [Service]}]}]}
758614149: {constraints: [{require: [{field: type, in: [JSONPatch]}, {field: value}]}, {when: [{field: type, in: [JSONPatch]}], require: [{field: jsonPatches, as: items, is: at-least, value: "1"}]}, {require: [{field: jsonPatches, as: items, is: at-least, value: "1"}, {field: value}]}]}
759874153: {constraints: [{when: [{field: authorization.rules, as: items, where: [{field: principal.jwt}], is: at-least, value: "1"}], require: [{field: jwt}]}]}
760540819: {constraints: [{when: [{field: admissionControl}, {field: targetRef}], require: [{field: targetRef.kind, in: [Gateway, HTTPRoute, GRPCRoute]}]}, {at: 'targetRefs[]', when: [{field: ^admissionControl}], require: [{field: kind, in: [Gateway, HTTPRoute, GRPCRoute]}]}, {at: 'targetSelectors[]', when: [{field: ^admissionControl}], require: [{field: kind, in: [Gateway, HTTPRoute, GRPCRoute]}]}]}
768754844: {constraints: [{when: [{field: grpc.backendRef.group}], require: [{field: grpc.backendRef.group, in: [""]}]}]}
794875849: {constraints: [{when: [{field: http}], require: [{field: type, in: [HTTP]}]}, {when: [{field: type, in: [HTTP]}], require: [{field: http}]}]}
804509857: {constraints: [{when: [{field: ciphers}], require: [{field: minVersion, not: true, in: ["1.3"]}]}]}
814492081: {constraints: [{at: '[]', require: [{field: kind, in: [Service]}]}]}
835514394: {constraints: [{require: [{field: country}, {field: region}, {field: city}, {field: asn}, {field: isp}, {field: anonymous}]}]}
852134097: {constraints: [{require: [{field: kind, in: [ConfigMap]}]}, {require: [{field: group, in: [v1, ""]}]}]}
870101866: {constraints: [{when: [{field: targetRef}], require: [{field: targetRef.kind, in: [Gateway, ListenerSet]}]}]}
884911496: {constraints: [{at: 'backendRefs[]', require: [{field: kind, in: [Service]}]}]}
885185777: {constraints: [{when: [{field: type, in: [JSON]}], require: [{field: json}]}]}
889731385: {constraints: [{require: [{field: request}, {field: response}]}]}
906415112: {constraints: [{require: [{field: backendSettings.retry.perRetry.timeout, not: true}]}]}
935952462: {constraints: [{when: [{field: failOpen, in: ["true"]}], require: [{field: processingMode.request}]}, {when: [{field: failOpen, in: ["true"]}], require: [{field: processingMode.request.body, not: true, in: [FullDuplexStreamed]}]}, {when: [{field: failOpen, in: ["true"]}], require: [{field: processingMode.response}]}, {when: [{field: failOpen, in: ["true"]}], require: [{field: processingMode.response.body, not: true, in: [FullDuplexStreamed]}]}]}
936133994: {constraints: [{require: [{field: numTrustedHops}, {field: trustedCIDRs}]}, {when: [{field: trustedCIDRs}], require: [{field: numTrustedHops, not: true}]}]}
975710010: {constraints: [{when: [{field: certDetailsToAdd, as: items, is: at-least, value: "1"}], require: [{field: mode, in: [AppendForward, SanitizeSet]}]}]}
982532837: {constraints: [{require: [{field: cityDbSource}, {field: countryDbSource}, {field: asnDbSource}, {field: ispDbSource}, {field: anonymousIpDbSource}]}]}
997584746: {constraints: [{when: [{field: requestBody}], require: [{field: method, as: lowercase, in: [post, put]}]}]}
998523139: {constraints: [{at: '[]', require: [{field: limit.fromMetadata, not: true}]}]}
1011453687: {constraints: [{when: [{field: zoneAware}], require: [{field: type, not: true, in: [DynamicModule]}]}]}
1026410015: {constraints: [{when: [{field: authorization.rules, as: items, where: [{field: principal.jwt}], is: at-least, value: "1"}], require: [{field: jwt}]}]}
1064783305: {constraints: [{when: [{field: allowExpiredCertificate, in: ["true"]}, {field: mode}], require: [{field: mode, in: [VerifyIfGiven, RequireAndVerify]}]}]}
1093204211: {constraints: [{when: [{field: connection.preconnect.predictivePercent}], require: [{field: loadBalancer.type, in: [Random, RoundRobin]}]}]}
1121390989: {constraints: [{when: [{field: pathRegex}], require: [{field: type, in: [PathRegex]}]}]}
1122286138: {constraints: [{require: [{not: true, as: lowercase, in: [host]}]}]}
1127526936: {constraints: [{when: [{field: samplingRate}], require: [{field: samplingFraction, not: true}]}]}
1144574063: {constraints: [{require: [{field: backendRef}, {field: backendRefs, as: items, is: at-least, value: "1"}]}]}
1147121012: {constraints: [{when: [{field: consistentHash}], require: [{field: type, in: [ConsistentHash]}]}, {when: [{field: type, in: [ConsistentHash]}], require: [{field: consistentHash}]}]}
1199463937: {constraints: [{when: [{field: header}], require: [{field: type, in: [Header]}]}]}
1235555984: {constraints: [{require: [{field: fqdn}, {field: ip}, {field: unix}]}]}
1269313189: {constraints: [{when: [{field: zoneAware.preferLocal}], require: [{field: type, not: true, in: [ConsistentHash]}]}]}
1292236522: {constraints: [{when: [{field: type, in: [Range]}], require: [{field: range}]}]}
1300640502: {constraints: [{when: [{field: targetRef}], require: [{field: targetRef.group, in: [gateway.networking.k8s.io]}]}]}
1304050461: {constraints: [{when: [{field: type, in: [ReplacePrefixMatch]}], require: [{field: replacePrefixMatch}]}]}
1307650251: {constraints: [{when: [{field: image}], require: [{field: type, in: [Image]}]}, {when: [{field: type, in: [Image]}], require: [{field: image}]}]}
1311893262: {constraints: [{require: [{field: grpc}, {field: http}]}, {when: [{field: http}], require: [{field: grpc, not: true}]}]}
1329437941: {constraints: [{at: 'targetRefs[]', require: [{field: sectionName, not: true}]}]}
1336527284: {constraints: [{when: [{field: type, in: [MaxMind]}], require: [{field: maxMind}]}]}
1377806945: {constraints: [{require: [{field: type, in: [ReplaceFullPath]}]}]}
1402666026: {constraints: [{when: [{field: loadBalancerIP}], require: [{field: loadBalancerIP, pattern: '^(((25[0-5]|2[0-4][0-9]|[01]?[0-9][0-9]?)(\.|$)){4})'}]}]}
1403372944: {constraints: [{at: 'targetRefs[]', require: [{field: kind, in: [Gateway, HTTPRoute, GRPCRoute, UDPRoute, TCPRoute, TLSRoute]}]}]}
1409845789: {constraints: [{when: [{field: slowStart}], require: [{field: type, not: true, in: [Random, ConsistentHash, DynamicModule]}]}]}
1413536860: {constraints: [{require: [{field: group, in: [gateway.networking.k8s.io]}]}]}
1427696306: {constraints: [{require: [{field: host}, {field: backendRefs, as: items, is: at-least, value: "1"}]}]}
1482235990: {constraints: [{when: [{field: type, in: [PathRegex]}], require: [{field: pathRegex}]}]}
1518007805: {constraints: [{at: '[]', require: [{field: cost.response, not: true}]}]}
1563394685: {constraints: [{when: [{field: mergeType}, {field: targetRef}], require: [{field: targetRef.kind, in: [HTTPRoute, GRPCRoute, UDPRoute, TCPRoute, TLSRoute]}]}, {at: 'targetRefs[]', when: [{field: ^mergeType}], require: [{field: kind, in: [HTTPRoute, GRPCRoute, UDPRoute, TCPRoute, TLSRoute]}]}, {at: 'targetSelectors[]', when: [{field: ^mergeType}], require: [{field: kind, in: [HTTPRoute, GRPCRoute, UDPRoute, TCPRoute, TLSRoute]}]}]}
1567892566: {constraints: [{when: [{field: targetRef}], require: [{field: targetRef.kind, in: [Gateway]}]}]}
1594455496: {constraints: [{require: [{field: type, in: [Inline, ValueRef]}]}, {when: [{field: inline}], require: [{field: type, in: [Inline]}]}, {require: [{field: type, in: [Inline]}, {field: valueRef}]}, {require: [{field: inline}, {field: type, in: [ValueRef]}]}, {require: [{field: inline}, {field: valueRef}]}, {when: [{field: valueRef}], require: [{field: type, in: [ValueRef]}]}, {when: [{field: valueRef}], require: [{field: inline, not: true}]}]}
1595931022: {constraints: [{at: '[]', require: [{field: cost.response, not: true}]}]}
1614369078: {constraints: [{at: 'backendRefs[]', require: [{field: kind, in: [Service, ServiceImport, Backend]}]}]}
1629153853: {constraints: [{require: [{field: type}]}, {when: [{field: file}], require: [{field: type, in: [File]}]}, {when: [{field: type, in: [File]}], require: [{field: file}]}]}
1707192593: {constraints: [{when: [{field: caCertificateRefs, as: items, is: at-least, value: "1"}, {field: wellKnownCACertificates}], require: [{field: wellKnownCACertificates, in: [""]}]}]}
1728165321: {constraints: [{require: [{field: kind, in: [Gateway]}]}]}
1738287768: {constraints: [{require: [{field: fqdn}, {field: ip}, {field: unix}]}, {when: [{field: ip}], require: [{field: fqdn, not: true}]}, {when: [{field: unix}], require: [{field: ip, not: true}]}, {when: [{field: unix}], require: [{field: fqdn, not: true}]}]}
1756801312: {constraints: [{require: [{field: httpStatus}, {field: grpcStatus}]}]}
1766086730: {constraints: [{when: [{field: queryParams}], require: [{field: type, in: [QueryParams]}]}, {when: [{field: type, in: [QueryParams]}], require: [{field: queryParams}]}]}
1785620535: {constraints: [{when: [{field: tls}], require: [{field: type, in: [DynamicResolver]}]}]}
1847133018: {constraints: [{when: [{field: targetRef}], require: [{field: targetRef.kind, in: [Gateway, ListenerSet, HTTPRoute, GRPCRoute, TCPRoute]}]}]}
1884136942: {constraints: [{require: [{field: claims}, {field: scopes}]}]}
1889364185: {constraints: [{when: [{field: mergeGateways, in: ["true"]}], require: [{field: mergeBackends, not: true}]}]}
1896690654: {constraints: [{at: 'targetRefs[]', require: [{field: kind, in: [Gateway, ListenerSet]}]}]}
1909573495: {constraints: [{at: '[]', require: [{field: group, in: [""]}]}]}
1914746166: {constraints: [{when: [{field: header}], require: [{field: type, in: [Header]}]}, {when: [{field: type, in: [Header]}], require: [{field: header}]}]}
1920868418: {constraints: [{when: [{field: loadBalancerIP}], require: [{field: type, in: [LoadBalancer]}]}]}
1941085611: {constraints: [{require: [{field: type}]}, {when: [{field: als}], require: [{field: type, in: [ALS]}]}, {when: [{field: type, in: [ALS]}], require: [{field: als}]}]}
2013318127: {constraints: [{require: [{field: delay}, {field: abort}]}]}
2025252699: {constraints: [{at: '[]', require: [{field: group, in: ["", gateway.envoyproxy.io]}]}]}
2072536591: {constraints: [{when: [{field: resources}], require: [{field: resourceAttributes, not: true}]}]}
2076989979: {constraints: [{require: [{field: kind, in: [ConfigMap, Secret]}]}, {require: [{field: group, in: ["", v1]}]}]}
2099477466: {constraints: [{when: [{field: backendUtilization}], require: [{field: type, in: [BackendUtilization]}]}, {when: [{field: type, in: [BackendUtilization]}], require: [{field: backendUtilization}]}]}
2104138560: {constraints: [{when: [{field: minVersion}, {field: maxVersion}], require: [{field: minVersion, in: ["1.0", Auto, "1.1", "1.2", "1.3"]}]}, {when: [{field: minVersion}, {field: maxVersion}], require: [{field: minVersion, in: ["1.0", Auto, "1.1", "1.2"]}, {field: maxVersion, in: ["1.3", Auto]}]}, {when: [{field: maxVersion}], require: [{field: minVersion, in: ["1.0", Auto, "1.1"]}, {field: maxVersion, in: ["1.3", Auto, "1.2"]}]}, {when: [{field: maxVersion}], require: [{field: minVersion, in: ["1.0", Auto]}, {field: maxVersion, in: ["1.3", Auto, "1.2", "1.1"]}]}, {when: [{field: maxVersion}], require: [{field: maxVersion, in: ["1.3", Auto, "1.2", "1.1", "1.0"]}]}]}
2118338997: {constraints: [{at: 'targetRefs[]', require: [{field: kind, in: [Gateway, HTTPRoute, GRPCRoute, TCPRoute]}]}]}
2152629031: {constraints: [{when: [{field: timeout}, {field: interval}], require: [{field: timeout, as: duration, is: below, other: interval}]}]}
2171822788: {constraints: [{require: [{as: duration, is: above, value: 0s}]}]}
2238802475: {constraints: [{when: [{field: type, in: [ReplaceFullPath]}], require: [{field: replaceFullPath}]}]}
2240267837: {constraints: [{require: [{format: string}, {format: integer}]}, {when: [{format: string}], require: [{pattern: '^[1-9]+[0-9]*([EPTGMK]i|[EPTGMk])?$'}]}, {require: [{pattern: '^[1-9]+[0-9]*([EPTGMK]i|[EPTGMk])?$'}, {format: integer}]}]}
2249735524: {constraints: [{require: [{field: clientID}, {field: clientIDRef}]}, {when: [{field: clientIDRef}], require: [{field: clientID, not: true}]}]}
2255934733: {constraints: [{at: 'targetRefs[]', require: [{field: group, in: [gateway.networking.k8s.io]}]}]}
2269426521: {constraints: [{when: [{field: envoyDeployment}], require: [{field: envoyDaemonSet, not: true}]}]}
2271472052: {constraints: [{when: [{field: tcp}], require: [{field: type, in: [TCP]}]}, {when: [{field: type, in: [TCP]}], require: [{field: tcp}]}]}
2272981614: {constraints: [{when: [{field: binary}], require: [{field: type, in: [Binary]}]}, {when: [{field: type, in: [Binary]}], require: [{field: binary}]}]}
2383542107: {constraints: [{require: [{as: length, is: at-most, value: "108"}]}]}
2384157493: {constraints: [{when: [{field: targetRef}], require: [{field: targetRef.kind, in: [Gateway, HTTPRoute, GRPCRoute]}]}]}
2385712832: {constraints: [{when: [{field: targetRef}], require: [{field: targetRef.group, in: [gateway.networking.k8s.io]}]}]}
2417866274: {constraints: [{when: [{field: json}], require: [{field: type, not: true, in: [Text]}]}]}
2422243919: {constraints: [{when: [{field: targetRef}], require: [{field: targetRef.kind, in: [Gateway, HTTPRoute, GRPCRoute, TCPRoute]}]}]}
2440877377: {constraints: [{when: [{field: allocateLoadBalancerNodePorts}], require: [{field: type, in: [LoadBalancer]}]}]}
2461021417: {constraints: [{when: [{field: image}], require: [{field: imageRepository, not: true}]}]}
2496216706: {constraints: [{require: [{field: methods}, {field: path}]}]}
2501510864: {constraints: [{when: [{field: optional}], require: [{field: failOpen, not: true}]}]}
2505506817: {constraints: [{when: [{field: sni}], require: [{field: autoSNIFromEndpointHostname, not: true, in: ["true"]}]}]}
2571327581: {constraints: [{require: [{field: kind, in: [Secret]}]}]}
2590791035: {constraints: [{when: [{field: type, in: [Value]}], require: [{field: value}]}]}
2600549744: {constraints: [{require: [{field: remove, not: true, as: items, is: at-least, value: "1"}]}]}
2646206781: {constraints: [{require: [{field: kind, in: [Gateway, HTTPRoute, GRPCRoute, UDPRoute, TCPRoute, TLSRoute]}]}]}
2649280546: {constraints: [{require: [{field: type, in: [Value, ValueRef]}]}, {when: [{field: value}], require: [{field: type, in: [Value]}]}, {require: [{field: type, in: [Value]}, {field: valueRef}]}, {require: [{field: value}, {field: type, in: [ValueRef]}]}, {require: [{field: value}, {field: valueRef}]}, {when: [{field: valueRef}], require: [{field: type, in: [ValueRef]}]}, {when: [{field: valueRef}], require: [{field: value, not: true}]}]}
2653403199: {constraints: [{when: [{field: endpointOverride}], require: [{field: type, not: true, in: [DynamicModule]}]}]}
2676661533: {constraints: [{when: [{field: tls.autoSNIFromEndpointHostname, in: ["true"]}], require: [{field: endpoints}]}, {at: 'endpoints[]', when: [{field: ^tls.autoSNIFromEndpointHostname, in: ["true"]}, {field: ip}], require: [{field: hostname}]}, {at: 'endpoints[]', when: [{field: ^tls.autoSNIFromEndpointHostname, in: ["true"]}, {field: unix}], require: [{field: hostname}]}]}
2730269864: {constraints: [{when: [{field: type, in: [Text]}], require: [{field: text}]}]}
2756548399: {constraints: [{when: [{as: items, where: [{in: [Success, HealthyTransition]}], is: at-least, value: "1"}], require: [{as: items, where: [{in: [Failure, FailureSeriesStart]}], is: at-least, value: "1"}]}, {when: [{as: items, where: [{in: [Failure, FailureSeriesStart]}], is: at-least, value: "1"}], require: [{as: items, where: [{in: [Success, HealthyTransition]}], is: at-least, value: "1"}]}]}
2762970060: {constraints: [{when: [{field: requestBuffer}], require: [{field: httpUpgrade, not: true, as: items, is: at-least, value: "1"}]}]}
2795208341: {constraints: [{when: [{field: closeDelay}], require: [{field: value}]}]}
2806671488: {constraints: [{when: [{field: forwardAccessToken, in: ["true"]}], require: [{field: forwardIDToken.header, not: true, as: lowercase, in: [authorization]}]}]}
2846417796: {constraints: [{when: [{field: grpc.backendRef.kind}], require: [{field: grpc.backendRef.kind, in: [Service]}]}]}
2863082202: {constraints: [{when: [{field: samplingWindow}], require: [{field: samplingWindow, as: duration, is: at-least, value: 1s}]}]}
2876751219: {constraints: [{at: 'targetRefs[]', require: [{field: kind, in: [Gateway]}]}]}
2905414497: {constraints: [{when: [{field: zoneAware.preferLocal}], require: [{field: type, not: true, in: [BackendUtilization]}]}]}
2907361070: {constraints: [{when: [{field: minReplicas}], require: [{field: maxReplicas, is: at-least, other: minReplicas}]}]}
2917849170: {constraints: [{when: [{field: http}], require: [{field: type, in: [HTTP]}]}]}
2930403389: {constraints: [{when: [{field: targetRef}], require: [{field: targetRef.kind, in: [Gateway, HTTPRoute, GRPCRoute, UDPRoute, TCPRoute, TLSRoute]}]}]}
2935195836: {constraints: [{when: [{field: insecureSkipVerify, in: ["true"]}], require: [{field: caCertificateRefs, not: true, as: items, is: at-least, value: "1"}]}, {when: [{field: insecureSkipVerify, in: ["true"]}, {field: wellKnownCACertificates}], require: [{field: wellKnownCACertificates, in: [""]}]}]}
2936944813: {constraints: [{when: [{field: replaceRegexMatch}], require: [{field: type, in: [ReplaceRegexMatch]}]}, {when: [{field: type, in: [ReplaceRegexMatch]}], require: [{field: replaceRegexMatch}]}]}
2955313023: {constraints: [{when: [{field: valueRef}], require: [{field: valueRef.kind, in: [ConfigMap]}]}]}
2961200265: {constraints: [{when: [{field: xForwardedFor}], require: [{field: customHeader, not: true}]}]}
2982090354: {constraints: [{when: [{field: remote}], require: [{field: type, in: [Remote]}]}, {when: [{field: type, in: [Remote]}], require: [{field: remote}]}]}
2983502962: {constraints: [{when: [{field: path}], require: [{field: pathOverride, not: true}]}]}
3008248283: {constraints: [{require: [{field: caCertificateRefs, as: items, is: at-least, value: "1"}, {field: wellKnownCACertificates}]}, {when: [{field: wellKnownCACertificates, in: [""]}], require: [{field: caCertificateRefs, as: items, is: at-least, value: "1"}]}]}
3052029864: {constraints: [{when: [{field: compression}], require: [{field: compressor, not: true}]}]}
3063506590: {constraints: [{require: [{field: minAvailable}, {field: maxUnavailable}]}, {when: [{field: maxUnavailable}], require: [{field: minAvailable, not: true}]}]}
3069349164: {constraints: [{when: [{field: openTelemetry}], require: [{field: type, in: [OpenTelemetry]}]}]}
3078505296: {constraints: [{require: [{field: text}, {field: json}, {field: type}]}]}
3088606192: {constraints: [{when: [{field: local}], require: [{field: type, not: true, in: [Remote]}]}]}
3101669428: {constraints: [{when: [{field: zoneAware}], require: [{field: type, not: true, in: [ConsistentHash]}]}]}
3108723605: {constraints: [{when: [{field: slowStart}], require: [{field: type, not: true, in: [Random, ConsistentHash]}]}]}
3130029712: {constraints: [{when: [{field: remoteJWKS}], require: [{field: localJWKS, not: true}]}]}
3136806510: {constraints: [{require: [{field: backendSettings.retry.retryOn.httpStatusCodes, not: true}]}]}
3160972144: {constraints: [{require: [{field: principal}, {field: cel}]}]}
3181268370: {constraints: [{when: [{field: targetRef}], require: [{field: targetRef.kind, in: [Gateway, ListenerSet, HTTPRoute, GRPCRoute, UDPRoute, TCPRoute, TLSRoute]}]}]}
3182508600: {constraints: [{when: [{field: type, in: [Local]}], require: [{field: local}]}]}
3185902185: {constraints: [{when: [{field: dynamicModule}], require: [{field: type, in: [DynamicModule]}]}, {when: [{field: type, in: [DynamicModule]}], require: [{field: dynamicModule}]}]}
3196606742: {constraints: [{when: [{field: type, in: [Header]}], require: [{field: header}]}]}
3197550005: {constraints: [{when: [{field: type, in: [ValueRef]}], require: [{field: valueRef}]}]}
3226403828: {constraints: [{when: [{field: replaceFullPath}], require: [{field: type, in: [ReplaceFullPath]}]}]}
3229906070: {constraints: [{require: [{not: true, in: [Replace]}]}]}
3234234234: {constraints: [{require: [{field: targetRef.sectionName, not: true}]}]}
3255571423: {constraints: [{at: '[]', require: [{not: true, prefix: envoy.filters.http}]}]}
3299616516: {constraints: [{require: [{field: before}, {field: after}]}, {when: [{field: after}], require: [{field: before, not: true}]}]}
3351820219: {constraints: [{require: [{field: numerator, is: at-most, other: denominator}]}]}
3362782477: {constraints: [{when: [{field: samplingPercentage}], require: [{field: type, in: [TraceIdRatio, ParentBasedTraceIdRatio]}]}]}
3413218794: {constraints: [{require: [{field: headers}, {field: methods}, {field: path}, {field: sourceCIDR}, {field: queryParams}]}]}
3456921299: {constraints: [{when: [{field: http.backendRef.group}], require: [{field: http.backendRef.group, in: [""]}]}]}
3481474859: {constraints: [{at: 'targetRefs[]', require: [{field: kind, in: [Gateway, ListenerSet, HTTPRoute, GRPCRoute, UDPRoute, TCPRoute, TLSRoute]}]}]}
3482475203: {constraints: [{require: [{pattern: '^((25[0-5]|2[0-4][0-9]|[01]?[0-9][0-9]?)\.){3}(25[0-5]|2[0-4][0-9]|[01]?[0-9][0-9]?)$'}]}]}
3501318256: {constraints: [{when: [{field: grpc.backendRef.group}], require: [{field: grpc.backendRef.group, in: [""]}]}]}
3512298362: {constraints: [{when: [{field: http.backendRef.kind}], require: [{field: http.backendRef.kind, in: [Service]}]}]}
3590172829: {constraints: [{require: [{field: response}, {field: redirect}]}, {when: [{field: redirect}], require: [{field: response, not: true}]}]}
3597922403: {constraints: [{when: [{field: headers}], require: [{field: type, in: [Headers]}]}, {when: [{field: type, in: [Headers]}], require: [{field: headers}]}]}
3601238848: {constraints: [{when: [{field: cookie}], require: [{field: type, in: [Cookie]}]}, {when: [{field: type, in: [Cookie]}], require: [{field: cookie}]}]}
3668326750: {constraints: [{require: [{field: type}]}, {when: [{field: text}], require: [{field: type, in: [Text]}]}, {when: [{field: type, in: [Text]}], require: [{field: text}]}]}
3705818897: {constraints: [{require: [{field: clientCIDRs}, {field: jwt}]}]}
3706323024: {constraints: [{at: 'backendRefs[]', require: [{field: group, in: ["", multicluster.x-k8s.io, gateway.envoyproxy.io]}]}]}
3725809815: {constraints: [{when: [{field: number}], require: [{field: metadata, not: true}]}]}
3735848382: {constraints: [{when: [{field: preserveXRequestID}], require: [{field: requestID, not: true}]}]}
3756189222: {constraints: [{require: [{is: above, value: "0"}]}]}
3768151137: {constraints: [{when: [{field: type, in: [DynamicResolver]}], require: [{field: tls.autoSNIFromEndpointHostname, not: true, in: ["true"]}]}]}
3769933398: {constraints: [{require: [{pattern: '^[a-zA-Z0-9._-]+(:[0-9]+)?[a-zA-Z0-9._/-]+$'}]}]}
3773021710: {constraints: [{require: [{field: grpc}, {field: http}]}]}
3786886945: {constraints: [{require: [{field: sectionName, not: true}]}]}
3830754601: {constraints: [{require: [{among: [headers, params, cookies], is: equal, value: "1"}]}]}
3832610914: {constraints: [{when: [{field: envoyHpa}], require: [{field: envoyDaemonSet, not: true}]}]}
3860139434: {constraints: [{when: [{field: connect}], require: [{field: type, in: [CONNECT]}]}]}
3882517026: {constraints: [{when: [{field: minSuccessRate}], require: [{field: minSuccessRate, is: at-least, value: "1"}]}, {when: [{field: minSuccessRate}], require: [{field: minSuccessRate, is: at-most, value: "100"}]}]}
3901601130: {constraints: [{require: [{field: end, is: above, other: start}]}]}
3928650903: {constraints: [{when: [{field: httpStatus}], require: [{field: grpcStatus, not: true}]}]}
3982963067: {constraints: [{at: 'targetRefs[]', require: [{field: kind, in: [Gateway, ListenerSet, HTTPRoute, GRPCRoute, TCPRoute]}]}]}
3993453938: {constraints: [{when: [{field: mergeType}, {field: targetRef}], require: [{field: targetRef.kind, in: [HTTPRoute, GRPCRoute, TCPRoute]}]}, {at: 'targetRefs[]', when: [{field: ^mergeType}], require: [{field: kind, in: [HTTPRoute, GRPCRoute, TCPRoute]}]}, {at: 'targetSelectors[]', when: [{field: ^mergeType}], require: [{field: kind, in: [HTTPRoute, GRPCRoute, TCPRoute]}]}]}
4013489942: {constraints: [{require: [{field: statusCodes}, {field: responseHeaders}]}]}
4018609670: {constraints: [{when: [{field: from, in: [Selector]}], require: [{field: selector}]}]}
4041440861: {constraints: [{at: '[]', require: [{field: kind, in: [Service, Backend]}]}]}
4064263629: {constraints: [{at: 'targetRefs[]', require: [{field: group, in: [gateway.networking.k8s.io]}]}]}
4070946871: {constraints: [{when: [{field: type, in: [Inline]}], require: [{field: inline}]}]}
4081403039: {constraints: [{when: [{field: text}], require: [{field: type, not: true, in: [JSON]}]}]}
4086464859: {constraints: [{require: [{field: type}]}, {when: [{field: openTelemetry}], require: [{field: type, in: [OpenTelemetry]}]}, {when: [{field: type, in: [OpenTelemetry]}], require: [{field: openTelemetry}]}]}
4095764073: {constraints: [{require: [{field: before}, {field: after}]}]}
4112088587: {constraints: [{require: [{field: clientCIDRs}, {field: jwt}, {field: headers}, {field: clientIPGeoLocations}]}]}
4166619891: {constraints: [{require: [{field: kind, in: [Gateway, HTTPRoute, GRPCRoute]}]}]}
4198019742: {constraints: [{require: [{field: backendRef, not: true}]}]}
4200508703: {constraints: [{when: [{field: type, in: [DynamicResolver]}], require: [{field: endpoints, not: true}]}, {when: [{field: type, in: [DynamicResolver]}], require: [{field: appProtocols, not: true}]}]}
4226640701: {constraints: [{require: [{field: isAnonymous}, {field: isVPN}, {field: isHosting}, {field: isTor}, {field: isProxy}]}]}
4278596891: {constraints: [{require: [{field: headers}, {field: methods}, {field: path}, {field: sourceCIDR}]}]}
