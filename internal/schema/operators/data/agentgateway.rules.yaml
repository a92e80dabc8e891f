# kubelore constraints 1
8731455: {constraints: [{require: [{among: [secretRef, secretSelector], is: equal, value: "1"}]}]}
17360019: {constraints: [{require: [{among: [openai, azureopenai, azure, anthropic, gemini, vertexai, bedrock], is: equal, value: "1"}]}]}
39049067: {constraints: [{require: [{among: [header, queryParameter, cookie], is: equal, value: "1"}]}]}
43585413: {constraints: [{require: [{among: [requests, tokens], is: equal, value: "1"}]}]}
103061840: {constraints: [{when: [{field: backendRef}], require: [{field: policies, not: true}]}]}
144626282: {constraints: [{when: [{field: group, in: [""]}, {field: kind, in: [Service]}], require: [{field: port}]}]}
190562945: {constraints: [{require: [{field: traffic}, {field: frontend}, {field: backend}]}]}
231838383: {constraints: [{when: [{field: conditional}], require: [{among: [backendRef, processingOptions], is: equal, value: "0"}]}]}
246984940: {constraints: [{at: 'targetRefs[]', when: [{field: ^frontend}], require: [{field: kind, in: [Gateway]}]}]}
249624525: {constraints: [{when: [{field: conditional}], require: [{among: [body, status], is: equal, value: "0"}]}]}
250571497: {constraints: [{when: [{field: conditional}], require: [{among: [global, local], is: equal, value: "0"}]}]}
268685938: {constraints: [{require: [{among: [global, local], is: at-least, value: "1"}]}]}
304966696: {constraints: [{when: [{field: phase, in: [PreRouting]}], require: [{among: [authorization, cors, csrf, directResponse, headerModifiers, hostRewrite, rateLimit, retry, timeouts], is: equal, value: "0"}]}]}
323703779: {constraints: [{require: [{field: credentials}, {field: key}, {field: secretRef}, {field: passthrough}, {field: aws}, {field: azure}, {field: gcp}, {field: oauthTokenExchange}, {field: crossAppAccess}]}]}
350705852: {constraints: [{require: [{among: [ai, auth, health, http, tcp, tls, transformation, tunnel], is: at-least, value: "1"}]}]}
387843368: {constraints: [{when: [{field: method, in: [PrivateKeyJwt]}], require: [{field: privateKeyJwt}]}, {when: [{field: privateKeyJwt}], require: [{field: method, in: [PrivateKeyJwt]}]}]}
396809932: {constraints: [{when: [{field: path}], require: [{field: pathPrefix, not: true}]}]}
400884499: {constraints: [{when: [{field: port}], require: [{field: host}]}, {when: [{field: host}], require: [{field: port}]}]}
408971616: {constraints: [{require: [{as: quantity, is: at-most, value: "4294967295"}]}]}
425819652: {constraints: [{when: [{field: path}], require: [{field: path, prefix: /}]}]}
431468193: {constraints: [{at: 'targetSelectors[]', when: [{field: ^traffic}], require: [{field: kind, in: [Gateway, HTTPRoute, GRPCRoute, ListenerSet, InferencePool]}]}]}
468086298: {constraints: [{require: [{pattern: '^(\*[^*]*|[^*]*\*?)$'}], says: 'may have one *, at its start or its end'}]}
486982457: {constraints: [{require: [{among: [ai, static, dynamicForwardProxy, mcp, aws, a2a], is: equal, value: "1"}]}]}
495105608: {constraints: [{require: [{field: keepalive}]}]}
498884241: {constraints: [{require: [{among: [openai, azureopenai, anthropic, gemini, vertexai, bedrock], is: equal, value: "1"}]}]}
527252684: {constraints: [{require: [{among: [key, secretRef, passthrough, aws, azure, gcp, oauthTokenExchange], is: at-most, value: "1"}]}]}
575873146: {constraints: [{require: [{among: [accessLog, http, metrics, networkAuthorization, proxyProtocol, tcp, tls, tracing], is: at-least, value: "1"}]}]}
607810696: {constraints: [{require: [{among: [accessLog, http, tcp, tls, tracing], is: at-least, value: "1"}]}]}
638162927: {constraints: [{when: [{field: provider, in: [Ollama]}], require: [{field: baseURL}]}]}
664355069: {constraints: [{require: [{field: conditional}, {field: backendRef}]}]}
683259374: {constraints: [{require: [{field: min, is: at-most, other: max}]}]}
692376644: {constraints: [{at: 'targetRefs[]', when: [{field: ^backend.ai}], require: [{field: kind, not: true, in: [Service]}]}, {at: 'targetSelectors[]', when: [{field: ^backend.ai}], require: [{field: kind, not: true, in: [Service]}]}]}
721994714: {constraints: [{when: [{field: baseURL}], require: [{field: provider}]}]}
726692876: {constraints: [{require: [{field: conditional}, {among: [grpc, http], is: equal, value: "1"}]}]}
749496450: {constraints: [{when: [{field: caCertificateRefs}], require: [{field: insecureSkipVerify, not: true, in: [All]}]}]}
776452942: {constraints: [{when: [{field: provider, in: [Azure]}], require: [{field: azure}]}, {when: [{field: azure}], require: [{field: provider, in: [Azure]}]}]}
830632139: {constraints: [{require: [{among: [authentication, authorization, guardrails], is: at-least, value: "1"}]}]}
833375270: {constraints: [{require: [{among: [sessionName, sessionNameExpression], is: at-most, value: "1"}]}]}
847883595: {constraints: [{when: [{field: virtualModel}], require: [{field: visibility, not: true, in: [Internal]}]}]}
862249188: {constraints: [{require: [{among: [request, response], is: at-least, value: "1"}]}]}
978156975: {constraints: [{at: 'targetSelectors[]', when: [{field: ^traffic.phase, in: [PreRouting]}], require: [{field: kind, in: [Gateway, ListenerSet]}]}]}
983278567: {constraints: [{when: [{field: policies.mcp}], require: [{field: mcp}]}]}
1007756799: {constraints: [{require: [{among: [remote, inline], is: equal, value: "1"}]}]}
1029492304: {constraints: [{require: [{among: [key, secretRef, passthrough, aws, azure, gcp, oauthTokenExchange, crossAppAccess], is: at-most, value: "1"}]}]}
1030104518: {missing: true}
1038862054: {constraints: [{require: [{among: [auth, http, tcp, tls, tunnel], is: at-least, value: "1"}]}]}
1063596279: {constraints: [{require: [{among: [accessLog, http, networkAuthorization, tcp, tls, tracing], is: at-least, value: "1"}]}]}
1079339928: {constraints: [{require: [{among: [ai, auth, extAuth, health, http, mcp, tcp, tls, transformation, tunnel], is: at-least, value: "1"}]}]}
1091305575: {constraints: [{require: [{among: [add, body, metadata, remove, set], is: at-least, value: "1"}]}]}
1103404851: {constraints: [{require: [{field: baseURL, not: true, pattern: '(?i)^https?://(localhost|[^/]+\.localhost)(:[0-9]+)?(/|$)'}]}]}
1114996180: {constraints: [{require: [{as: quantity, is: at-least, value: "1"}]}]}
1182003008: {constraints: [{require: [{among: [ai, static, dynamicForwardProxy, mcp, aws], is: equal, value: "1"}]}]}
1183509122: {constraints: [{when: [{field: strategy.inheritance}], require: [{field: traffic}]}, {when: [{field: strategy.inheritance}], require: [{field: frontend, not: true}]}, {when: [{field: strategy.inheritance}], require: [{field: backend, not: true}]}]}
1197679262: {constraints: [{require: [{field: secretRef}, {field: privateKeyJwt}, {field: method, in: [ClientSecretPost]}]}]}
1206936389: {constraints: [{when: [{field: path}, {field: protocol}], require: [{field: protocol, in: [HTTP]}]}]}
1217765361: {constraints: [{at: '[]', require: [{field: kind, in: [Service, AgentgatewayBackend, Gateway, HTTPRoute, GRPCRoute, ListenerSet, InferencePool]}]}, {at: '[]', require: [{field: kind, in: [Service, AgentgatewayBackend, Gateway, HTTPRoute, GRPCRoute, ListenerSet]}, {field: group, in: [inference.networking.k8s.io]}]}, {at: '[]', require: [{field: group, in: [gateway.networking.k8s.io]}, {field: kind, in: [Service, AgentgatewayBackend, InferencePool]}]}, {at: '[]', require: [{field: kind, in: [Service, AgentgatewayBackend]}, {field: group, in: [gateway.networking.k8s.io, inference.networking.k8s.io]}]}, {at: '[]', require: [{field: group, in: [agentgateway.dev]}, {field: kind, in: [Service, Gateway, HTTPRoute, GRPCRoute, ListenerSet, InferencePool]}]}, {at: '[]', require: [{field: kind, in: [Service, Gateway, HTTPRoute, GRPCRoute, ListenerSet]}, {field: group, in: [agentgateway.dev, inference.networking.k8s.io]}]}, {at: '[]', require: [{field: group, in: [agentgateway.dev, gateway.networking.k8s.io]}, {field: kind, in: [Service, InferencePool]}]}, {at: '[]', require: [{field: kind, in: [Service]}, {field: group, in: [agentgateway.dev, gateway.networking.k8s.io, inference.networking.k8s.io]}]}, {at: '[]', require: [{field: group, in: [""]}, {field: kind, in: [AgentgatewayBackend, Gateway, HTTPRoute, GRPCRoute, ListenerSet, InferencePool]}]}, {at: '[]', require: [{field: kind, in: [AgentgatewayBackend, Gateway, HTTPRoute, GRPCRoute, ListenerSet]}, {field: group, in: ["", inference.networking.k8s.io]}]}, {at: '[]', require: [{field: group, in: ["", gateway.networking.k8s.io]}, {field: kind, in: [AgentgatewayBackend, InferencePool]}]}, {at: '[]', require: [{field: kind, in: [AgentgatewayBackend]}, {field: group, in: ["", gateway.networking.k8s.io, inference.networking.k8s.io]}]}, {at: '[]', require: [{field: group, in: ["", agentgateway.dev]}, {field: kind, in: [Gateway, HTTPRoute, GRPCRoute, ListenerSet, InferencePool]}]}, {at: '[]', require: [{field: kind, in: [Gateway, HTTPRoute, GRPCRoute, ListenerSet]}, {field: group, in: ["", agentgateway.dev, inference.networking.k8s.io]}]}, {at: '[]', require: [{field: group, in: ["", agentgateway.dev, gateway.networking.k8s.io]}, {field: kind, in: [InferencePool]}]}, {at: '[]', require: [{field: group, in: ["", agentgateway.dev, gateway.networking.k8s.io, inference.networking.k8s.io]}]}]}
1225191427: {constraints: [{when: [{field: daemonSet}], require: [{field: workload.kind, in: [DaemonSet]}]}]}
1279693560: {constraints: [{at: 'targetRefs[]', when: [{field: ^backend.mcp}], require: [{field: kind, not: true, in: [Service]}]}, {at: 'targetSelectors[]', when: [{field: ^backend.mcp}], require: [{field: kind, not: true, in: [Service]}]}]}
1280587792: {constraints: [{when: [{field: provider, in: [VertexAI]}], require: [{field: vertexai}]}, {when: [{field: vertexai}], require: [{field: provider, in: [VertexAI]}]}]}
1281273888: {constraints: [{require: [{among: [key, secretRef, aws], is: equal, value: "1"}]}]}
1306968573: {constraints: [{require: [{as: quantity, is: at-least, value: "16384"}]}]}
1314059061: {constraints: [{when: [{field: resourceType, in: [Foundry]}], require: [{field: projectName}]}]}
1331523448: {constraints: [{require: [{as: duration, is: at-least, value: 5m}]}]}
1333074814: {constraints: [{require: [{among: [weighted, failover, conditional], is: equal, value: "1"}]}]}
1337458451: {constraints: [{when: [{field: conditional}], require: [{among: [request, response], is: equal, value: "0"}]}]}
1340387488: {constraints: [{when: [{prefix: ':'}], require: [{in: [':authority', ':method', ':path', ':scheme', ':status']}]}]}
1377776878: {constraints: [{require: [{among: [add, remove], is: at-least, value: "1"}]}]}
1380105937: {constraints: [{when: [{field: cache}], require: [{field: grpc}]}]}
1417659830: {constraints: [{at: 'targetRefs[]', when: [{field: ^traffic}], require: [{field: kind, in: [Gateway, HTTPRoute, GRPCRoute, ListenerSet, InferencePool]}]}]}
1475301085: {constraints: [{require: [{among: [header, queryParameter, cookie, expression], is: equal, value: "1"}]}]}
1555572693: {constraints: [{when: [{field: location}], require: [{field: key}, {field: secretRef}, {field: passthrough}]}]}
1565748615: {constraints: [{at: 'targetRefs[]', when: [{field: ^frontend}], require: [{field: kind, in: [Gateway]}]}, {when: [{field: targetRefs, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend, not: true}]}]}
1611297009: {constraints: [{when: [{field: policies.ai}], require: [{field: ai}]}]}
1628832991: {constraints: [{require: [{as: duration, is: at-least, value: 100ms}]}]}
1684935804: {constraints: [{when: [{field: provider, in: [Custom]}], require: [{field: custom}]}, {when: [{field: custom}], require: [{field: provider, in: [Custom]}]}]}
1689515930: {constraints: [{require: [{field: backendRef}]}]}
1711280219: {constraints: [{at: 'targetRefs[]', when: [{field: ^backend.mcp}, {field: kind, in: [AgentgatewayBackend]}], require: [{field: sectionName, not: true}]}, {at: 'targetSelectors[]', when: [{field: ^backend.mcp}, {field: kind, in: [AgentgatewayBackend]}], require: [{field: sectionName, not: true}]}]}
1715131522: {constraints: [{when: [{field: pathPrefix}], require: [{field: host}]}]}
1774582733: {constraints: [{require: [{among: [ai, auth, health, http, mcp, tcp, tls, transformation, tunnel], is: at-least, value: "1"}]}]}
1792454638: {constraints: [{when: [{field: mcp}], require: [{field: providers, as: items, is: equal, value: "1"}]}]}
1796730972: {constraints: [{require: [{pattern: '^([0-9]{1,5}(h|m|s|ms)){1,4}$'}]}]}
1797800422: {constraints: [{require: [{as: duration, is: at-least, value: 1s}]}]}
1806020333: {constraints: [{when: [{field: conditional}], require: [{among: [backendRef, failureMode, metadataContext, processingOptions, requestAttributes, responseAttributes], is: equal, value: "0"}]}]}
1818086410: {missing: true}
1853458059: {constraints: [{when: [{field: targetRefs, as: items, where: [{field: port}], is: at-least, value: "1"}], require: [{field: frontend}]}, {at: 'targetRefs[]', when: [{field: ^traffic}], require: [{field: port, not: true}]}, {at: 'targetRefs[]', when: [{field: ^backend}], require: [{field: port, not: true}]}]}
1869267654: {constraints: [{when: [{field: secretRef}], require: [{field: method, not: true, in: [PrivateKeyJwt]}]}]}
2005540840: {constraints: [{require: [{among: [users, secretRef], is: equal, value: "1"}]}]}
2045133689: {constraints: [{when: [{field: apiVersion}], require: [{field: apiVersion, in: [v1]}, {field: deploymentName}]}]}
2074271069: {constraints: [{at: 'targetRefs[]', when: [{field: ^traffic.phase, in: [PreRouting]}], require: [{field: kind, in: [Gateway, ListenerSet]}]}]}
2077258890: {constraints: [{require: [{field: remote}]}]}
2081826928: {constraints: [{when: [{field: verifySubjectAltNames}], require: [{field: insecureSkipVerify, not: true}]}]}
2138816691: {constraints: [{when: [{field: targetSelectors, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend.tcp, not: true}]}, {when: [{field: targetSelectors, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend.networkAuthorization, not: true}]}, {when: [{field: targetSelectors, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend.tls, not: true}]}, {when: [{field: targetSelectors, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend.http, not: true}]}, {when: [{field: targetSelectors, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend.proxyProtocol, not: true}]}, {when: [{field: targetSelectors, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend.connect, not: true}]}]}
2162493410: {constraints: [{require: [{among: [regex, webhook, bedrockGuardrails, googleModelArmor], is: equal, value: "1"}]}]}
2191304486: {constraints: [{require: [{field: conditional}, {field: status}]}]}
2235945342: {constraints: [{when: [{field: targetSelectors, as: items, where: [{field: port}], is: at-least, value: "1"}], require: [{field: frontend}]}, {at: 'targetSelectors[]', when: [{field: ^traffic}], require: [{field: port, not: true}]}, {at: 'targetSelectors[]', when: [{field: ^backend}], require: [{field: port, not: true}]}]}
2253713650: {constraints: [{require: [{among: [http1IdleTimeout, http1MaxHeaders, http2ConnectionWindowSize, http2FrameSize, http2KeepaliveInterval, http2KeepaliveTimeout, http2MaxHeaderSize, http2WindowSize, maxBufferSize, maxConnectionDuration], is: at-least, value: "1"}]}]}
2307839437: {constraints: [{require: [{field: gcp}]}]}
2369621067: {constraints: [{require: [{among: [secretRef, secretSelector, configMapSelector], is: equal, value: "1"}]}]}
2374886792: {constraints: [{at: '[]', require: [{unique: [name]}]}]}
2383146786: {constraints: [{require: [{among: [openai, azureopenai, azure, anthropic, gemini, vertexai, bedrock, custom], is: equal, value: "1"}]}]}
2403090790: {constraints: [{require: [{field: add}]}]}
2441438850: {missing: true}
2508518026: {constraints: [{when: [{field: backendRef.group}], require: [{field: backendRef.group, in: ["", inference.networking.k8s.io]}]}, {when: [{field: backendRef.group}], require: [{field: backendRef.group, in: [""]}, {field: backendRef.kind, in: [InferencePool]}]}, {when: [{field: backendRef.kind}], require: [{field: backendRef.kind, in: [Service]}, {field: backendRef.group, in: [inference.networking.k8s.io]}]}, {when: [{field: backendRef.kind}], require: [{field: backendRef.kind, in: [Service, InferencePool]}]}]}
2542484353: {constraints: [{require: [{among: [provider, groups], is: equal, value: "1"}]}]}
2543153866: {constraints: [{when: [{field: traffic.jwtAuthentication}], require: [{field: backend.mcp.authentication, not: true}]}]}
2549416847: {constraints: [{require: [{among: [alpnProtocols, cipherSuites, handshakeTimeout, maxProtocolVersion, minProtocolVersion], is: at-least, value: "1"}]}]}
2551238856: {constraints: [{require: [{among: [conditional, global, local], is: at-least, value: "1"}]}]}
2589836146: {constraints: [{when: [{field: conditional}], require: [{among: [backendRef, cache, failureMode, forwardBody, grpc, http], is: equal, value: "0"}]}]}
2590816146: {constraints: [{at: 'targetRefs[]', when: [{field: ^traffic}], require: [{field: kind, in: [Gateway, HTTPRoute, GRPCRoute, ListenerSet]}]}]}
2613943678: {constraints: [{when: [{field: audience}], require: [{field: type, in: [IdToken]}]}]}
2667061246: {constraints: [{when: [{field: backendRef}], require: [{field: conditional, not: true}]}]}
2676018819: {constraints: [{at: 'targetSelectors[]', when: [{field: ^frontend}], require: [{field: kind, in: [Gateway]}]}, {when: [{field: targetSelectors, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend, not: true}]}]}
2677106404: {constraints: [{require: [{among: [targetRefs, targetSelectors], is: equal, value: "1"}]}]}
2679225412: {constraints: [{require: [{field: baseURL, not: true, pattern: '^https?://169\.254\.[0-9]{1,3}\.[0-9]{1,3}(:[0-9]+)?(/|$)'}]}]}
2757882264: {constraints: [{when: [{field: custom.formats, as: items, where: [{field: path}], is: at-least, value: "1"}], require: [{field: path, not: true}]}, {when: [{field: custom.formats, as: items, where: [{field: path}], is: at-least, value: "1"}], require: [{field: pathPrefix, not: true}]}]}
2808568728: {constraints: [{at: 'targetSelectors[]', when: [{field: ^traffic}], require: [{field: kind, in: [Gateway, HTTPRoute, GRPCRoute, ListenerSet]}]}]}
2818625083: {constraints: [{when: [{field: group}], require: [{field: group, in: [""]}, {field: kind}]}, {when: [{field: group}, {field: kind, in: [""]}], require: [{field: group, in: [""]}]}, {when: [{field: kind}], require: [{field: kind, in: ["", Secret]}, {field: group}]}, {when: [{field: kind}, {field: group, in: [""]}], require: [{field: kind, in: ["", Secret]}]}]}
2835291871: {constraints: [{require: [{among: [http1HeaderCase, http1IdleTimeout, http1MaxHeaders, http2ConnectionWindowSize, http2FrameSize, http2KeepaliveInterval, http2KeepaliveTimeout, http2MaxHeaderSize, http2WindowSize, maxBufferSize, maxConnectionDuration], is: at-least, value: "1"}]}]}
2846620427: {constraints: [{require: [{among: [http1IdleTimeout, http1MaxHeaders, http2ConnectionWindowSize, http2FrameSize, http2KeepaliveInterval, http2KeepaliveTimeout, http2WindowSize, maxBufferSize], is: at-least, value: "1"}]}]}
2867940126: {constraints: [{when: [{field: targetRefs, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend.tcp, not: true}]}, {when: [{field: targetRefs, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend.networkAuthorization, not: true}]}, {when: [{field: targetRefs, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend.tls, not: true}]}, {when: [{field: targetRefs, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend.http, not: true}]}, {when: [{field: targetRefs, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend.proxyProtocol, not: true}]}, {when: [{field: targetRefs, as: items, where: [{field: sectionName}], is: at-least, value: "1"}], require: [{field: frontend.connect, not: true}]}]}
2880396010: {constraints: [{require: [{field: baseURL, not: true, pattern: '^https?://127(\.[0-9]{1,3}){0,3}(:[0-9]+)?(/|$)'}]}]}
2916590455: {constraints: [{when: [{field: mayAct, in: [Required]}], require: [{field: tokenType, in: [Jwt]}]}]}
2951634569: {constraints: [{require: [{among: [key, secretRef, passthrough, aws, azure, gcp], is: equal, value: "1"}]}]}
2951736471: {constraints: [{when: [{field: horizontalPodAutoscaler}], require: [{field: workload.kind, not: true, in: [DaemonSet]}]}]}
2953076723: {constraints: [{when: [{field: virtualModel}], require: [{field: match.model, not: true, contains: '*'}]}]}
2974981451: {missing: true}
2980263974: {constraints: [{require: [{among: [verifySubjectAltNames, insecureSkipVerify], is: at-most, value: "1"}]}]}
2986906834: {constraints: [{at: '[]', require: [{key: true, pattern: '^(\*[^*]*|[^*]*\*?)$'}], says: 'may have one *, at its start or its end'}]}
2995112065: {constraints: [{require: [{as: duration, is: at-least, value: 1ms}]}]}
3020639985: {constraints: [{require: [{among: [provider, virtualModel], is: equal, value: "1"}]}]}
3050244192: {constraints: [{require: [{field: credentials}, {field: key}, {field: secretRef}, {field: passthrough}, {field: aws}, {field: azure}, {field: gcp}, {field: oauthTokenExchange}]}]}
3052936322: {constraints: [{require: [{among: [conditional, request, response], is: at-least, value: "1"}]}]}
3095161262: {missing: true}
3123389018: {constraints: [{when: [{field: phase, in: [PreRouting]}], require: [{among: [buffer, csrf, delay, directResponse, headerModifiers, hostRewrite, rateLimit, retry, timeouts], is: equal, value: "0"}]}]}
3175174627: {constraints: [{when: [{field: unixPath}], require: [{field: host, not: true}]}, {when: [{field: unixPath}], require: [{field: port, not: true}]}]}
3195652502: {constraints: [{require: [{field: baseURL, not: true, pattern: '(?i)^https?://\[(::1|fe[89ab][0-9a-f:]*)\](:[0-9]+)?(/|$)'}]}]}
3227806478: {constraints: [{when: [{field: conditional}], require: [{among: [backendRef, failureMode, forwardBody, grpc, http], is: equal, value: "0"}]}]}
3234805737: {constraints: [{when: [{field: mcp}, {field: mode}], require: [{field: mode, in: [Strict]}]}]}
3284597480: {constraints: [{at: 'targetSelectors[]', when: [{field: ^frontend}], require: [{field: kind, in: [Gateway]}]}]}
3286534043: {constraints: [{require: [{among: [alpnProtocols, cipherSuites, handshakeTimeout, keyExchangeGroups, maxProtocolVersion, minProtocolVersion], is: at-least, value: "1"}]}]}
3302289615: {constraints: [{when: [{field: secretRef}], require: [{field: assumeRole, not: true}]}]}
3316762407: {constraints: [{require: [{field: agentCore}]}]}
3355305427: {constraints: [{require: [{among: [sectionName, port], is: at-most, value: "1"}]}]}
3378988614: {constraints: [{require: [{among: [authentication, authorization], is: at-least, value: "1"}]}]}
3395168345: {constraints: [{at: '[]', require: [{field: kind, in: [Service, AgentgatewayBackend, Gateway, HTTPRoute, GRPCRoute, ListenerSet]}]}, {at: '[]', require: [{field: kind, in: [Service, AgentgatewayBackend]}, {field: group, in: [gateway.networking.k8s.io]}]}, {at: '[]', require: [{field: group, in: [agentgateway.dev]}, {field: kind, in: [Service, Gateway, HTTPRoute, GRPCRoute, ListenerSet]}]}, {at: '[]', require: [{field: kind, in: [Service]}, {field: group, in: [agentgateway.dev, gateway.networking.k8s.io]}]}, {at: '[]', require: [{field: group, in: [""]}, {field: kind, in: [AgentgatewayBackend, Gateway, HTTPRoute, GRPCRoute, ListenerSet]}]}, {at: '[]', require: [{field: kind, in: [AgentgatewayBackend]}, {field: group, in: ["", gateway.networking.k8s.io]}]}, {at: '[]', require: [{field: group, in: ["", agentgateway.dev]}, {field: kind, in: [Gateway, HTTPRoute, GRPCRoute, ListenerSet]}]}, {at: '[]', require: [{field: group, in: ["", agentgateway.dev, gateway.networking.k8s.io]}]}]}
3441224540: {constraints: [{require: [{among: [namespaces, services], is: at-least, value: "1"}]}]}
3484549840: {constraints: [{require: [{field: status}]}]}
3504938332: {constraints: [{when: [{field: provider, in: [Bedrock]}], require: [{field: bedrock}]}, {when: [{field: bedrock}], require: [{field: provider, in: [Bedrock]}]}]}
3522190438: {missing: true}
3524044165: {constraints: [{require: [{among: [host, backendRef], is: equal, value: "1"}]}]}
3525937171: {constraints: [{at: '[]', require: [{unique: [name]}]}]}
3535081886: {constraints: [{require: [{among: [accessLog, connect, http, metrics, networkAuthorization, proxyProtocol, tcp, tls, tracing], is: at-least, value: "1"}]}]}
3581442742: {constraints: [{when: [{field: requestedTokenType}], require: [{field: grantType, not: true, in: [JwtBearer]}]}]}
3613516147: {constraints: [{require: [{among: [grpc, http], is: equal, value: "1"}]}]}
3644731670: {constraints: [{when: [{field: body}], require: [{field: bodyExpression, not: true}]}]}
3648758569: {constraints: [{require: [{among: [secretRef, managedIdentity, workloadIdentity], is: at-most, value: "1"}]}]}
3716398140: {constraints: [{when: [{field: actorToken}], require: [{field: grantType, not: true, in: [JwtBearer]}]}]}
3751432760: {constraints: [{require: [{among: [auth, health, http, mcp, tcp, tls, transformation, tunnel], is: at-least, value: "1"}]}]}
3794630588: {constraints: [{require: [{field: unixPath}, {field: host}]}, {require: [{field: unixPath}, {field: port}]}]}
3798008417: {constraints: [{when: [{as: items, where: [{in: ['*']}], is: at-least, value: "1"}], require: [{not: true, as: items, is: above, value: "1"}]}]}
3821047621: {constraints: [{when: [{field: phase, in: [PreRouting]}], require: [{among: [buffer, csrf, directResponse, headerModifiers, hostRewrite, rateLimit, retry, timeouts], is: equal, value: "0"}]}]}
3827696118: {constraints: [{require: [{field: requestedTokenType, not: true, in: [IdJag]}]}]}
3849251421: {constraints: [{require: [{among: [key, secretRef], is: equal, value: "1"}]}]}
3852588857: {constraints: [{require: [{among: [regex, webhook, openAIModeration, bedrockGuardrails, googleModelArmor], is: equal, value: "1"}]}]}
3860371639: {constraints: [{require: [{as: quantity, is: at-most, value: "1677215"}]}]}
3926804005: {constraints: [{when: [{field: location}], require: [{field: key}, {field: secretRef}]}]}
3940590865: {constraints: [{when: [{field: virtualModel}], require: [{field: policies, not: true}]}]}
4085863605: {constraints: [{when: [{field: forwardBody}], require: [{field: http.body, not: true}]}]}
4086233712: {constraints: [{require: [{among: [auth, authorization, headers, health, promptGuard, tls, transformations, tunnel], is: at-least, value: "1"}]}]}
4092091987: {constraints: [{when: [{field: deployment}, {field: workload.kind}], require: [{field: workload.kind, in: [Deployment]}]}]}
4095078333: {constraints: [{require: [{among: [selector, static], is: equal, value: "1"}]}]}
4114321999: {constraints: [{require: [{among: [defaults, modelAliases, overrides, prompt, promptCaching, promptGuard, routes, transformations], is: at-least, value: "1"}]}]}
4173357000: {constraints: [{when: [{field: conditional}], require: [{among: [body, bodyExpression, headers, status], is: equal, value: "0"}]}]}
4196875945: {constraints: [{when: [{field: certificateHeader}], require: [{field: certificateRef}]}, {when: [{field: certificateRef}], require: [{field: certificateHeader}]}]}
4214665326: {constraints: [{when: [{field: custom}], require: [{field: custom.backendRef}, {field: host}]}, {when: [{field: host}], require: [{field: custom.backendRef, not: true}]}]}
4221170855: {constraints: [{require: [{field: value}, {field: expression}]}, {when: [{field: expression}], require: [{field: value, not: true}]}]}
