# kubelore constraints 1
25467658: {constraints: [{require: [{field: llm}, {field: multipool}]}, {when: [{field: multipool}], require: [{field: llm, not: true}]}]}
144626282: {constraints: [{when: [{field: group, in: [""]}, {field: kind, in: [Service]}], require: [{field: port}]}]}
236712152: {constraints: [{require: [{field: kube}, {field: selfManaged}]}, {when: [{field: selfManaged}], require: [{field: kube, not: true}]}]}
253727433: {constraints: [{require: [{among: [header, cookie, sourceIP], is: equal, value: "1"}]}]}
374680712: {constraints: [{require: [{field: extensionRef}, {field: enablement}]}, {when: [{field: enablement}], require: [{field: extensionRef, not: true}]}]}
400884499: {constraints: [{when: [{field: port}], require: [{field: host}]}, {when: [{field: host}], require: [{field: port}]}]}
430722675: {constraints: [{at: '[]', require: [{field: group, in: ["", gateway.kgateway.dev, networking.istio.io]}]}, {at: '[]', require: [{field: group, in: ["", gateway.kgateway.dev]}, {field: kind, in: [Hostname]}]}, {at: '[]', require: [{field: kind, in: [Backend]}, {field: group, in: ["", networking.istio.io]}]}, {at: '[]', require: [{field: group, in: [""]}, {field: kind, in: [Backend, Hostname]}]}, {at: '[]', require: [{field: kind, in: [Service]}, {field: group, in: [gateway.kgateway.dev, networking.istio.io]}]}, {at: '[]', require: [{field: group, in: [gateway.kgateway.dev]}, {field: kind, in: [Service, Hostname]}]}, {at: '[]', require: [{field: kind, in: [Service, Backend]}, {field: group, in: [networking.istio.io]}]}, {at: '[]', require: [{field: kind, in: [Service, Backend, Hostname]}]}]}
442523977: {constraints: [{require: [{among: [stringFormat, jsonFormat], is: equal, value: "1"}]}]}
498884241: {constraints: [{require: [{among: [openai, azureopenai, anthropic, gemini, vertexai, bedrock], is: equal, value: "1"}]}]}
515764866: {constraints: [{when: [{field: type, in: [Secret]}], require: [{field: secretRef}]}]}
539809721: {constraints: [{require: [{among: [http1ProtocolOptions, http2ProtocolOptions], is: at-most, value: "1"}]}]}
577280003: {constraints: [{require: [{field: issuerURI}, {field: authorizationEndpoint}]}, {require: [{field: issuerURI}, {field: tokenEndpoint}]}]}
648443111: {constraints: [{require: [{among: [maxRequestSize, disable], is: equal, value: "1"}]}]}
650994395: {constraints: [{require: [{among: [header, queryParameter], is: equal, value: "1"}]}]}
667668735: {constraints: [{require: [{among: [users, secretRef, disable], is: equal, value: "1"}]}]}
768552850: {constraints: [{require: [{among: [secretRef, secretSelector, disable], is: equal, value: "1"}]}]}
774738638: {constraints: [{when: [{field: rateLimit}], require: [{field: type, in: [RateLimit]}]}]}
817457988: {constraints: [{require: [{field: type}]}, {when: [{field: type, in: [Static]}], require: [{field: static}]}]}
862249188: {constraints: [{require: [{among: [request, response], is: at-least, value: "1"}]}]}
889731385: {constraints: [{require: [{field: request}, {field: response}]}]}
909489932: {constraints: [{when: [{field: type, in: [ExtAuth]}], require: [{field: extAuth}]}]}
925587598: {constraints: [{require: [{among: [ai, aws, static, dynamicForwardProxy, mcp], is: equal, value: "1"}]}]}
926850764: {constraints: [{when: [{field: type, in: [RateLimit]}], require: [{field: rateLimit}]}]}
1057960716: {constraints: [{require: [{among: [llm, priorityGroups], is: equal, value: "1"}]}]}
1100154679: {constraints: [{at: '[]', require: [{unique: [port]}]}]}
1365777624: {constraints: [{require: [{field: stringFormat}, {field: jsonFormat}]}, {when: [{field: jsonFormat}], require: [{field: stringFormat, not: true}]}]}
1393251015: {constraints: [{require: [{field: tlsCertificate}, {field: tlsKey}, {field: rootCA}]}]}
1411526749: {constraints: [{require: [{field: namespace}, {field: service}]}]}
1428148933: {constraints: [{require: [{field: kube}, {field: selfManaged}]}, {when: [{field: selfManaged}], require: [{field: kube, not: true}]}]}
1438844177: {constraints: [{require: [{among: [grpcService, httpService], is: equal, value: "1"}]}]}
1545366147: {constraints: [{require: [{field: type, in: [Generic, Header, RemoteAddress, Path]}]}, {require: [{field: header}, {field: type, in: [Generic, RemoteAddress, Path]}]}, {when: [{field: generic}], require: [{field: type, in: [Generic]}]}, {require: [{field: generic}, {field: type, in: [Header, RemoteAddress, Path]}]}, {require: [{field: generic}, {field: header}, {field: type, in: [RemoteAddress, Path]}]}, {when: [{field: header}], require: [{field: type, in: [Header]}]}, {when: [{field: header}], require: [{field: generic, not: true}]}]}
1610491257: {constraints: [{require: [{field: http}, {field: grpc}]}, {when: [{field: grpc}], require: [{field: http, not: true}]}]}
1616173283: {constraints: [{at: 'targetRefs[]', when: [{field: ^retry}, {field: kind, in: [Gateway]}], require: [{field: sectionName}]}]}
1616216603: {constraints: [{require: [{among: [secretRef, files, insecureSkipVerify, wellKnownCACertificates], is: equal, value: "1"}]}]}
1780912710: {constraints: [{when: [{field: secretRef}], require: [{field: type, in: [Secret]}]}]}
1796258249: {constraints: [{at: 'targetSelectors[]', when: [{field: ^retry}, {field: kind, in: [Gateway]}], require: [{field: sectionName}]}]}
1796730972: {constraints: [{require: [{pattern: '^([0-9]{1,5}(h|m|s|ms)){1,4}$'}]}]}
1797800422: {constraints: [{require: [{as: duration, is: at-least, value: 1s}]}]}
1995492680: {constraints: [{when: [{field: retry.perTryTimeout}, {field: timeouts.request}], require: [{field: retry.perTryTimeout, as: duration, is: below, other: timeouts.request}]}]}
2006724735: {constraints: [{when: [{field: static}], require: [{field: type, in: [Static]}]}]}
2098874354: {constraints: [{require: [{field: pathRegex}]}]}
2142126321: {constraints: [{when: [{field: type, in: [AWS]}], require: [{field: aws}]}]}
2148030737: {constraints: [{when: [{field: type, in: [ExtProc]}], require: [{field: extProc}]}]}
2171937441: {constraints: [{when: [{field: type, in: [ExtProc]}], require: [{field: extProc}]}]}
2173315105: {constraints: [{require: [{among: [leastRequest, roundRobin, ringHash, maglev, random], is: equal, value: "1"}]}]}
2257909223: {constraints: [{require: [{among: [extensionRef, disable], is: equal, value: "1"}]}]}
2260202023: {constraints: [{at: '[]', require: [{field: kind, in: [Gateway, HTTPRoute, XListenerSet]}]}, {at: '[]', require: [{field: kind, in: [Gateway, HTTPRoute]}, {field: group, in: [gateway.networking.x-k8s.io]}]}, {at: '[]', when: [{field: group}], require: [{field: group, in: [gateway.networking.k8s.io, gateway.networking.x-k8s.io]}]}]}
2285858018: {constraints: [{require: [{among: [aws, static, dynamicForwardProxy], is: equal, value: "1"}]}]}
2374886792: {constraints: [{at: '[]', require: [{unique: [name]}]}]}
2389307365: {constraints: [{when: [{field: ai}], require: [{field: type, in: [AI]}]}]}
2394489137: {constraints: [{when: [{field: type, in: [OAuth2]}], require: [{field: oauth2}]}]}
2420720129: {constraints: [{require: [{format: integer}, {format: string}]}, {require: [{format: integer}, {as: quantity, is: above, value: "0"}]}, {require: [{format: integer}, {as: quantity, is: below, value: 4Gi}]}, {require: [{as: integer, is: above, value: "0"}, {format: string}]}, {require: [{as: integer, is: above, value: "0"}, {as: quantity, is: above, value: "0"}]}, {require: [{as: integer, is: above, value: "0"}, {as: quantity, is: below, value: 4Gi}]}, {require: [{as: integer, is: below, value: "4294967296"}, {format: string}]}, {require: [{as: integer, is: below, value: "4294967296"}, {as: quantity, is: above, value: "0"}]}, {require: [{as: integer, is: below, value: "4294967296"}, {as: quantity, is: below, value: 4Gi}]}]}
2482205376: {constraints: [{require: [{among: [inline, secretRef], is: at-most, value: "1"}]}]}
2501390127: {constraints: [{require: [{among: [kube, selfManaged], is: equal, value: "1"}]}]}
2558557259: {constraints: [{when: [{field: maxInterval}], require: [{field: maxInterval, as: duration, is: at-least, other: baseInterval}]}]}
2623621389: {constraints: [{when: [{field: type, in: [AI]}], require: [{field: ai}]}]}
2651803864: {constraints: [{require: [{field: retryOn}, {field: statusCodes}]}]}
2797434440: {constraints: [{at: '[]', require: [{field: kind, in: [Gateway, HTTPRoute]}, {field: kind, suffix: ListenerSet}]}]}
2816132728: {constraints: [{require: [{among: [percentageEnabled, percentageShadowed], is: at-most, value: "1"}]}]}
2826204776: {constraints: [{at: '[]', require: [{field: kind, in: [Gateway]}]}, {at: '[]', when: [{field: group}], require: [{field: group, in: [gateway.networking.k8s.io]}]}]}
2995112065: {constraints: [{require: [{as: duration, is: at-least, value: 1ms}]}]}
3034023729: {constraints: [{require: [{format: integer}, {format: string}]}, {require: [{format: integer}, {as: quantity, is: above, value: "65534"}]}, {require: [{format: integer}, {as: quantity, is: below, value: "2147483648"}]}, {require: [{as: integer, is: at-least, value: "65535"}, {format: string}]}, {require: [{as: integer, is: at-least, value: "65535"}, {as: quantity, is: above, value: "65534"}]}, {require: [{as: integer, is: at-least, value: "65535"}, {as: quantity, is: below, value: "2147483648"}]}, {require: [{as: integer, is: at-most, value: "2147483647"}, {format: string}]}, {require: [{as: integer, is: at-most, value: "2147483647"}, {as: quantity, is: above, value: "65534"}]}, {require: [{as: integer, is: at-most, value: "2147483647"}, {as: quantity, is: below, value: "2147483648"}]}]}
3069275291: {constraints: [{require: [{among: [inline, configMapRef], is: equal, value: "1"}]}]}
3080928581: {constraints: [{require: [{among: [local, remote], is: equal, value: "1"}]}]}
3132624532: {missing: true}
3150141560: {constraints: [{at: '[]', require: [{field: group, in: ["", gateway.kgateway.dev]}]}, {at: '[]', require: [{field: group, in: [""]}, {field: kind, in: [Backend]}]}, {at: '[]', require: [{field: kind, in: [Service]}, {field: group, in: [gateway.kgateway.dev]}]}, {at: '[]', require: [{field: kind, in: [Service, Backend]}]}]}
3153669701: {constraints: [{require: [{field: type}]}, {when: [{field: type, in: [AWS]}], require: [{field: aws}]}]}
3196677486: {constraints: [{when: [{field: type, in: [RateLimit]}], require: [{field: rateLimit}]}]}
3198589006: {constraints: [{require: [{field: prefix}, {field: headerName}]}]}
3201026897: {constraints: [{when: [{field: extProc}], require: [{field: type, in: [ExtProc]}]}]}
3202554429: {constraints: [{when: [{field: extAuth}], require: [{field: type, in: [ExtAuth]}]}]}
3316343903: {constraints: [{require: [{as: duration, is: at-least, value: 50ms}]}]}
3344198623: {constraints: [{require: [{among: [responseCompression, requestDecompression], is: at-least, value: "1"}]}]}
3444945907: {constraints: [{when: [{field: type, in: [MCP]}], require: [{field: mcp}]}]}
3475548280: {constraints: [{at: '[]', require: [{field: kind, in: [Backend, Gateway, HTTPRoute, XListenerSet]}]}, {at: '[]', require: [{field: kind, in: [Backend, Gateway, HTTPRoute]}, {field: group, in: [gateway.networking.x-k8s.io]}]}, {at: '[]', when: [{field: group}], require: [{field: group, in: [gateway.networking.k8s.io, gateway.networking.x-k8s.io, gateway.kgateway.dev]}]}]}
3525937171: {constraints: [{at: '[]', require: [{unique: [name]}]}]}
3658065829: {constraints: [{when: [{field: autoHostRewrite}], require: [{field: targetRefs}, {field: targetSelectors}]}, {at: 'targetSelectors[]', when: [{field: ^autoHostRewrite}, {field: ^targetRefs, not: true}], require: [{field: kind, in: [HTTPRoute]}]}, {at: 'targetRefs[]', when: [{field: ^autoHostRewrite}, {field: ^targetSelectors, not: true}], require: [{field: kind, in: [HTTPRoute]}]}, {at: 'targetSelectors[]', when: [{field: ^autoHostRewrite}, {field: ^targetRefs, as: items, where: [{field: kind, not: true, in: [HTTPRoute]}], is: at-least, value: "1"}], require: [{field: kind, in: [HTTPRoute]}]}]}
3798008417: {constraints: [{when: [{as: items, where: [{in: ['*']}], is: at-least, value: "1"}], require: [{not: true, as: items, is: above, value: "1"}]}]}
3815863596: {constraints: [{require: [{field: type}]}, {when: [{field: type, in: [DynamicForwardProxy]}], require: [{field: dynamicForwardProxy}]}]}
3853117370: {constraints: [{when: [{field: type, in: [JWT]}], require: [{field: jwt}]}]}
3921570005: {constraints: [{require: [{among: [maxConnections, maxPendingRequests, maxRequests, maxRetries], is: at-least, value: "1"}]}]}
3988386741: {constraints: [{require: [{among: [header, query, cookie], is: at-least, value: "1"}]}]}
4053489490: {constraints: [{when: [{field: type, in: [AI]}], require: [{field: ai}]}]}
4056349357: {constraints: [{when: [{field: type, in: [Static]}], require: [{field: static}]}]}
4095078333: {constraints: [{require: [{among: [selector, static], is: equal, value: "1"}]}]}
4144023694: {constraints: [{require: [{among: [exact, prefix, suffix, contains, safeRegex], is: equal, value: "1"}]}]}
4189117042: {constraints: [{when: [{field: aws}], require: [{field: type, in: [AWS]}]}]}
4216351669: {constraints: [{when: [{field: type, in: [ExtAuth]}], require: [{field: extAuth}]}]}
4252348207: {constraints: [{require: [{among: [extAuth, extProc, rateLimit, jwt, oauth2], is: equal, value: "1"}]}]}
