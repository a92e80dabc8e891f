# kubelore constraints 1
47130706: {constraints: [{when: [{field: replacePrefixMatch}], require: [{field: type, in: [ReplacePrefixMatch]}]}]}
81470258: {constraints: [{at: '[]', when: [{field: sectionName, not: true, pattern: .}], require: [{where: [{field: sectionName, pattern: .}], unique: [group, kind, name, namespace]}], says: 'needs a sectionName, since another reference to the same object has one'}]}
95895501: {constraints: [{when: [{field: externalHostname}], require: [{field: type, in: [ExternalHostname]}]}, {when: [{field: type, in: [ExternalHostname]}], require: [{field: externalHostname}]}]}
115428779: {constraints: [{when: [{field: backendRefs, as: items, where: [{field: filters, as: items, where: [{field: requestRedirect.path.type, in: [ReplacePrefixMatch]}, {field: requestRedirect.path.replacePrefixMatch}], is: equal, value: "1"}], is: equal, value: "1"}], require: [{field: matches, as: items, is: equal, value: "1"}]}, {when: [{field: backendRefs, as: items, where: [{field: filters, as: items, where: [{field: requestRedirect.path.type, in: [ReplacePrefixMatch]}, {field: requestRedirect.path.replacePrefixMatch}], is: equal, value: "1"}], is: equal, value: "1"}], require: [{field: 'matches[0].path.type', in: [PathPrefix]}]}]}
138657391: {constraints: [{at: '[]', require: [{not: true, format: ip}]}]}
144626282: {constraints: [{when: [{field: group, in: [""]}, {field: kind, in: [Service]}], require: [{field: port}]}]}
147995712: {constraints: [{at: '[]', when: [{field: hostname}, {field: protocol, in: [TCP, UDP]}], require: [{field: hostname, in: [""]}]}]}
174677423: {constraints: [{require: [{field: cookieConfig}, {field: absoluteTimeout}]}, {when: [{field: cookieConfig.lifetimeType, in: [Permanent]}], require: [{field: absoluteTimeout}]}]}
205790365: {constraints: [{when: [{field: value, suffix: /..}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
262513457: {constraints: [{when: [{field: filters, as: items, where: [{field: urlRewrite.path.type, in: [ReplacePrefixMatch]}, {field: urlRewrite.path.replacePrefixMatch}], is: equal, value: "1"}], require: [{field: matches, as: items, is: equal, value: "1"}]}, {when: [{field: filters, as: items, where: [{field: urlRewrite.path.type, in: [ReplacePrefixMatch]}, {field: urlRewrite.path.replacePrefixMatch}], is: equal, value: "1"}], require: [{field: 'matches[0].path.type', in: [PathPrefix]}]}]}
308801621: {constraints: [{require: [{field: type, in: [Exact, PathPrefix, RegularExpression]}]}]}
348224850: {constraints: [{when: [{field: filters, as: items, where: [{field: requestRedirect.path.type, in: [ReplacePrefixMatch]}, {field: requestRedirect.path.replacePrefixMatch}], is: equal, value: "1"}], require: [{field: matches, as: items, is: equal, value: "1"}]}, {when: [{field: filters, as: items, where: [{field: requestRedirect.path.type, in: [ReplacePrefixMatch]}, {field: requestRedirect.path.replacePrefixMatch}], is: equal, value: "1"}], require: [{field: 'matches[0].path.type', in: [PathPrefix]}]}]}
351416161: {constraints: [{when: [{field: cookieConfig}], require: [{field: type, in: [Cookie]}]}]}
380492258: {constraints: [{when: [{field: value, contains: '%2f'}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
450698698: {constraints: [{when: [{field: grpc}], require: [{field: protocol, in: [GRPC]}]}]}
459154603: {constraints: [{when: [{field: cors}], require: [{field: type, in: [CORS]}]}]}
536106519: {constraints: [{at: '[]', when: [{field: type, in: [IPAddress]}, {field: value, pattern: .}], require: [{unique: [type, value]}], says: repeats an earlier address}, {at: '[]', when: [{field: type, in: [IPAddress]}, {field: value, in: [""]}], require: [{where: [{field: value, in: [""]}], unique: [type]}], says: repeats an earlier address}]}
538065414: {constraints: [{at: '[]', require: [{pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$'}, {contains: '*'}]}]}
546870325: {constraints: [{when: [{field: value, contains: '#'}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
561586222: {constraints: [{when: [{field: percent}], require: [{field: fraction, not: true}]}]}
561785741: {constraints: [{when: [{field: clientCertificateRef}], require: [{field: mode, in: [ClientAndServer]}]}, {when: [{field: mode, in: [ClientAndServer]}], require: [{field: clientCertificateRef}]}]}
577553891: {constraints: [{require: [{as: items, where: [{field: type, in: [ResponseHeaderModifier]}], is: at-most, value: "1"}]}]}
616824237: {constraints: [{at: '[]', when: [{field: ^, as: items, where: [{field: type, in: [RequestRedirect]}], is: at-least, value: "1"}], require: [{field: type, not: true, in: [URLRewrite]}]}]}
687244375: {constraints: [{when: [{field: extensionRef}], require: [{field: type, in: [ExtensionRef]}]}]}
712182970: {constraints: [{when: [{field: value, contains: //}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
820613719: {constraints: [{at: '[]', when: [{field: sectionName, not: true, pattern: .}], require: [{where: [{field: sectionName, pattern: .}], unique: [group, kind, name, namespace]}], says: 'needs a sectionName, since another reference to the same object has one'}, {at: '[]', when: [{field: port, not: true}], require: [{where: [{field: port}], unique: [group, kind, name, namespace]}], says: 'needs a port, since another reference to the same object has one'}]}
855420444: {constraints: [{when: [{field: type, in: [ExtensionRef]}], require: [{field: extensionRef}]}]}
984460354: {constraints: [{when: [{field: uri}], require: [{field: type, in: [URI]}, {field: uri, in: [""]}]}]}
1057095759: {constraints: [{when: [{field: request}, {field: backendRequest}], require: [{field: request, as: duration, is: equal, value: 0s}, {field: backendRequest, as: duration, is: at-most, other: request}]}]}
1059317004: {constraints: [{when: [{field: type, in: [ExternalAuth]}], require: [{field: externalAuth}]}]}
1090068917: {constraints: [{at: '[]', when: [{field: sectionName, not: true, pattern: .}, {field: port, not: true}], require: [{where: [{field: sectionName, pattern: .}], unique: [group, kind, name, namespace]}], says: 'needs a sectionName or a port, since another reference to the same object has one'}, {at: '[]', when: [{field: sectionName, not: true, pattern: .}, {field: port, not: true}], require: [{where: [{field: port}], unique: [group, kind, name, namespace]}], says: 'needs a sectionName or a port, since another reference to the same object has one'}]}
1100154679: {constraints: [{at: '[]', require: [{unique: [port]}]}]}
1135047904: {constraints: [{when: [{field: protocol, in: [HTTP]}], require: [{field: http}]}]}
1201460415: {constraints: [{when: [{field: type, in: [RequestMirror]}], require: [{field: requestMirror}]}]}
1257901595: {constraints: [{at: '[]', when: [{field: protocol, in: [HTTPS, TLS]}], require: [{field: tls}]}]}
1268213495: {constraints: [{at: '[]', require: [{key: true, before: /, as: length, is: below, value: "253"}]}]}
1304050461: {constraints: [{when: [{field: type, in: [ReplacePrefixMatch]}], require: [{field: replacePrefixMatch}]}]}
1344168378: {constraints: [{require: [{as: items, where: [{field: type, in: [RequestHeaderModifier]}], is: at-most, value: "1"}]}]}
1395741184: {constraints: [{when: [{field: type, in: [CORS]}], require: [{field: cors}]}]}
1563704025: {constraints: [{at: '[]', when: [{field: name}], require: [{unique: [name]}]}]}
1599147665: {constraints: [{when: [{field: value, contains: '%2F'}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
1642927544: {constraints: [{require: [{as: items, where: [{field: type, in: [URLRewrite]}], is: at-most, value: "1"}]}]}
1700993468: {missing: true}
1707192593: {constraints: [{when: [{field: caCertificateRefs, as: items, is: at-least, value: "1"}, {field: wellKnownCACertificates}], require: [{field: wellKnownCACertificates, in: [""]}]}]}
1735617423: {constraints: [{when: [{field: type, in: [Exact, PathPrefix]}], require: [{field: value, pattern: '^(?:[-A-Za-z0-9/._~!$&''()*+,;=:@]|[%][0-9a-fA-F]{2})+$'}]}]}
1824002071: {constraints: [{when: [{field: type}], require: [{field: service}, {field: method}]}]}
1862752606: {constraints: [{require: [{as: duration, is: at-least, value: 1s}]}, {require: [{as: duration, is: at-most, value: 1h}]}]}
1863038016: {constraints: [{when: [{field: type, in: [URI]}], require: [{field: uri}]}, {when: [{field: type, in: [URI]}], require: [{field: uri, not: true, in: [""]}]}]}
1955592867: {constraints: [{at: '[]', when: [{field: type, in: [Hostname]}, {field: value, pattern: .}], require: [{unique: [type, value]}], says: repeats an earlier address}, {at: '[]', when: [{field: type, in: [Hostname]}, {field: value, in: [""]}], require: [{where: [{field: value, in: [""]}], unique: [type]}], says: repeats an earlier address}, {at: '[]', when: [{field: type, in: [Hostname]}], require: [{field: value}]}]}
1989980139: {constraints: [{when: [{field: type, in: [URLRewrite]}], require: [{field: urlRewrite}]}]}
2006449201: {constraints: [{when: [{field: type, in: [Exact]}, {field: method}], require: [{field: method, pattern: '^[A-Za-z_][A-Za-z_0-9]*$'}]}]}
2024239673: {constraints: [{at: '[]', when: [{field: tls}], require: [{field: protocol, not: true, in: [HTTP, TCP, UDP]}]}]}
2040824902: {constraints: [{at: '[]', when: [{field: protocol, in: [TLS]}], require: [{field: tls.mode}]}, {at: '[]', when: [{field: tls.mode, in: [""]}], require: [{field: protocol, not: true, in: [TLS]}]}]}
2048835872: {constraints: [{when: [{field: cookieConfig.lifetimeType, in: [Permanent]}], require: [{field: absoluteTimeout}]}]}
2072836200: {constraints: [{when: [{field: requestHeaderModifier}], require: [{field: type, in: [RequestHeaderModifier]}]}]}
2161473434: {constraints: [{when: [{field: filters, as: items, where: [{field: requestRedirect}], is: at-least, value: "1"}], require: [{field: backendRefs, not: true, as: items, is: at-least, value: "1"}]}]}
2205911285: {constraints: [{require: [{field: '[].matches', as: items, is: at-most, value: "128"}]}]}
2207436009: {constraints: [{at: '[]', require: [{unique: [group, kind, name, namespace, sectionName, port]}]}]}
2238802475: {constraints: [{when: [{field: type, in: [ReplaceFullPath]}], require: [{field: replaceFullPath}]}]}
2352973567: {constraints: [{when: [{field: value, contains: /./}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
2514473448: {constraints: [{require: [{field: caCertRefs, as: items, is: at-least, value: "1"}, {field: wellKnownCACerts}]}, {when: [{field: wellKnownCACerts, in: [""]}], require: [{field: caCertRefs, as: items, is: at-least, value: "1"}]}]}
2532778770: {constraints: [{when: [{field: type, in: [RequestRedirect]}], require: [{field: requestRedirect}]}]}
2642630892: {constraints: [{at: '[]', require: [{key: true, pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?([A-Za-z0-9][-A-Za-z0-9_.]{0,61})?[A-Za-z0-9]$'}]}]}
2670692896: {constraints: [{when: [{field: type, in: [Hostname]}], require: [{field: hostname}]}, {when: [{field: type, in: [Hostname]}], require: [{field: hostname, not: true, in: [""]}]}]}
2835404643: {constraints: [{when: [{field: type, in: [ResponseHeaderModifier]}], require: [{field: responseHeaderModifier}]}]}
2913384666: {constraints: [{at: '[]', when: [{field: type, in: [IPAddress]}, {field: value, pattern: .}], require: [{unique: [type, value]}], says: repeats an earlier address}, {at: '[]', when: [{field: type, in: [IPAddress]}, {field: value, in: [""]}], require: [{where: [{field: value, in: [""]}], unique: [type]}], says: repeats an earlier address}, {at: '[]', when: [{field: type, in: [IPAddress]}], require: [{field: value}]}]}
2927363253: {constraints: [{at: '[]', require: [{unique: [group, kind, name, sectionName]}]}]}
2931998041: {constraints: [{at: '[]', when: [{field: protocol, in: [HTTPS]}, {field: tls}], require: [{field: tls.mode, in: ["", Terminate]}]}]}
3004839741: {constraints: [{at: '[]', when: [{contains: '*'}], require: [{pattern: '^\*(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)+$'}], says: may have a wildcard only as the whole first label of a DNS name}]}
3008248283: {constraints: [{require: [{field: caCertificateRefs, as: items, is: at-least, value: "1"}, {field: wellKnownCACertificates}]}, {when: [{field: wellKnownCACertificates, in: [""]}], require: [{field: caCertificateRefs, as: items, is: at-least, value: "1"}]}]}
3016125988: {constraints: [{at: '[]', require: [{unique: [name]}]}]}
3017173604: {constraints: [{when: [{field: type, in: [Hostname]}], require: [{field: value, pattern: '^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'}]}]}
3099178101: {constraints: [{when: [{field: hostname}], require: [{field: type, in: [Hostname]}, {field: hostname, in: [""]}]}]}
3157705466: {constraints: [{when: [{field: urlRewrite}], require: [{field: type, in: [URLRewrite]}]}]}
3200679713: {constraints: [{when: [{field: requestRedirect}], require: [{field: type, in: [RequestRedirect]}]}]}
3214922803: {constraints: [{when: [{field: backendRefs, as: items, where: [{field: filters, as: items, where: [{field: urlRewrite.path.type, in: [ReplacePrefixMatch]}, {field: urlRewrite.path.replacePrefixMatch}], is: equal, value: "1"}], is: equal, value: "1"}], require: [{field: matches, as: items, is: equal, value: "1"}]}, {when: [{field: backendRefs, as: items, where: [{field: filters, as: items, where: [{field: urlRewrite.path.type, in: [ReplacePrefixMatch]}, {field: urlRewrite.path.replacePrefixMatch}], is: equal, value: "1"}], is: equal, value: "1"}], require: [{field: 'matches[0].path.type', in: [PathPrefix]}]}]}
3226403828: {constraints: [{when: [{field: replaceFullPath}], require: [{field: type, in: [ReplaceFullPath]}]}]}
3229846697: {constraints: [{when: [{field: responseHeaderModifier}], require: [{field: type, in: [ResponseHeaderModifier]}]}]}
3254176628: {constraints: [{require: [{as: items, where: [{field: type, in: [RequestRedirect]}], is: at-most, value: "1"}]}]}
3267677875: {constraints: [{when: [{field: requestMirror}], require: [{field: type, in: [RequestMirror]}]}]}
3278112226: {constraints: [{when: [{field: value, suffix: /.}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
3346863007: {constraints: [{when: [{field: caCertRefs, as: items, is: at-least, value: "1"}, {field: wellKnownCACerts}], require: [{field: wellKnownCACerts, in: [""]}]}]}
3351820219: {constraints: [{require: [{field: numerator, is: at-most, other: denominator}]}]}
3352875644: {constraints: [{when: [{field: mode, in: [Terminate]}], require: [{field: certificateRefs, as: items, is: at-least, value: "1"}]}]}
3368801103: {constraints: [{when: [{field: externalAuth}], require: [{field: type, in: [ExternalAuth]}]}]}
3469803498: {constraints: [{when: [{field: value, contains: /../}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
3518094533: {constraints: [{when: [{field: type, in: [Exact, PathPrefix]}], require: [{field: value, prefix: /}]}]}
3532983408: {constraints: [{at: '[]', when: [{field: hostname}], require: [{unique: [port, protocol, hostname]}]}, {at: '[]', when: [{field: hostname, not: true}], require: [{where: [{field: port}], unique: [port, protocol]}], says: 'needs a hostname, since another listener has the same port and protocol'}]}
3541653941: {constraints: [{at: '[]', require: [{unique: [port, protocol, hostname]}]}]}
3580900505: {constraints: [{require: [{not: true, suffix: .cluster.local}]}]}
3670181135: {constraints: [{when: [{field: value}, {field: type, in: [Hostname]}], require: [{field: value, pattern: '^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'}]}]}
3757019669: {constraints: [{require: [{field: '[].matches', as: items, is: at-most, value: "128"}]}]}
3792191135: {constraints: [{when: [{field: http}], require: [{field: protocol, in: [HTTP]}]}]}
3798008417: {constraints: [{when: [{as: items, where: [{in: ['*']}], is: at-least, value: "1"}], require: [{not: true, as: items, is: above, value: "1"}]}]}
3823512618: {constraints: [{at: '[]', when: [{field: port}], require: [{unique: [port, protocol, hostname]}]}]}
3915100099: {constraints: [{require: [{as: duration, is: unequal, value: 0s}]}, {require: [{as: duration, is: at-most, value: 1h}]}]}
3945804510: {constraints: [{when: [{field: type, in: [RequestHeaderModifier]}], require: [{field: requestHeaderModifier}]}]}
3999936652: {constraints: [{require: [{as: items, where: [{field: type, in: [CORS]}], is: at-most, value: "1"}]}]}
4043954700: {constraints: [{at: '[]', when: [{field: type, in: [Hostname]}, {field: value, pattern: .}], require: [{unique: [type, value]}], says: repeats an earlier address}, {at: '[]', when: [{field: type, in: [Hostname]}, {field: value, in: [""]}], require: [{where: [{field: value, in: [""]}], unique: [type]}], says: repeats an earlier address}]}
4049712934: {constraints: [{when: [{field: mode, in: [Terminate]}], require: [{field: certificateRefs, as: items, is: at-least, value: "1"}, {field: options, as: items, is: at-least, value: "1"}]}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
4219868591: {constraints: [{when: [{field: type, in: [Exact]}, {field: service}], require: [{field: service, pattern: '^(?i)\.?[a-z_][a-z_0-9]*(\.[a-z_][a-z_0-9]*)*$'}]}]}
4226699646: {constraints: [{when: [{field: protocol, in: [GRPC]}], require: [{field: grpc}]}]}
