# kubelore constraints 1
47130706: {constraints: [{when: [{field: replacePrefixMatch}], require: [{field: type, in: [ReplacePrefixMatch]}]}]}
115428779: {constraints: [{when: [{field: backendRefs, as: items, where: [{field: filters, as: items, where: [{field: requestRedirect.path.type, in: [ReplacePrefixMatch]}, {field: requestRedirect.path.replacePrefixMatch}], is: equal, value: "1"}], is: equal, value: "1"}], require: [{field: matches, as: items, is: equal, value: "1"}]}, {when: [{field: backendRefs, as: items, where: [{field: filters, as: items, where: [{field: requestRedirect.path.type, in: [ReplacePrefixMatch]}, {field: requestRedirect.path.replacePrefixMatch}], is: equal, value: "1"}], is: equal, value: "1"}], require: [{field: 'matches[0].path.type', in: [PathPrefix]}]}]}
144626282: {constraints: [{when: [{field: group, in: [""]}, {field: kind, in: [Service]}], require: [{field: port}]}]}
205790365: {constraints: [{when: [{field: value, suffix: /..}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
262513457: {constraints: [{when: [{field: filters, as: items, where: [{field: urlRewrite.path.type, in: [ReplacePrefixMatch]}, {field: urlRewrite.path.replacePrefixMatch}], is: equal, value: "1"}], require: [{field: matches, as: items, is: equal, value: "1"}]}, {when: [{field: filters, as: items, where: [{field: urlRewrite.path.type, in: [ReplacePrefixMatch]}, {field: urlRewrite.path.replacePrefixMatch}], is: equal, value: "1"}], require: [{field: 'matches[0].path.type', in: [PathPrefix]}]}]}
308801621: {constraints: [{require: [{field: type, in: [Exact, PathPrefix, RegularExpression]}]}]}
348224850: {constraints: [{when: [{field: filters, as: items, where: [{field: requestRedirect.path.type, in: [ReplacePrefixMatch]}, {field: requestRedirect.path.replacePrefixMatch}], is: equal, value: "1"}], require: [{field: matches, as: items, is: equal, value: "1"}]}, {when: [{field: filters, as: items, where: [{field: requestRedirect.path.type, in: [ReplacePrefixMatch]}, {field: requestRedirect.path.replacePrefixMatch}], is: equal, value: "1"}], require: [{field: 'matches[0].path.type', in: [PathPrefix]}]}]}
351416161: {constraints: [{when: [{field: cookieConfig}], require: [{field: type, in: [Cookie]}]}]}
380492258: {constraints: [{when: [{field: value, contains: '%2f'}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
431033035: {constraints: [{when: [{field: 'old:folderRef'}], require: [{field: folderRef}], update: true}, {when: [{field: 'old:folderRef', not: true}], require: [{field: folderRef, not: true}], update: true}]}
450698698: {constraints: [{when: [{field: grpc}], require: [{field: protocol, in: [GRPC]}]}]}
459154603: {constraints: [{when: [{field: cors}], require: [{field: type, in: [CORS]}]}]}
546870325: {constraints: [{when: [{field: value, contains: '#'}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
561586222: {constraints: [{when: [{field: percent}], require: [{field: fraction, not: true}]}]}
577553891: {constraints: [{require: [{as: items, where: [{field: type, in: [ResponseHeaderModifier]}], is: at-most, value: "1"}]}]}
616824237: {constraints: [{at: '[]', when: [{field: ^, as: items, where: [{field: type, in: [RequestRedirect]}], is: at-least, value: "1"}], require: [{field: type, not: true, in: [URLRewrite]}]}]}
679071606: {constraints: [{require: [{field: active_time_intervals, not: true}]}]}
687244375: {constraints: [{when: [{field: extensionRef}], require: [{field: type, in: [ExtensionRef]}]}]}
712182970: {constraints: [{when: [{field: value, contains: //}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
855420444: {constraints: [{when: [{field: type, in: [ExtensionRef]}], require: [{field: extensionRef}]}]}
1057095759: {constraints: [{when: [{field: request}, {field: backendRequest}], require: [{field: request, as: duration, is: equal, value: 0s}, {field: backendRequest, as: duration, is: at-most, other: request}]}]}
1079819594: {constraints: [{when: [{field: 'old:namespace'}], require: [{field: namespace}], update: true}, {when: [{field: 'old:namespace', not: true}], require: [{field: namespace, not: true}], update: true}]}
1135047904: {constraints: [{when: [{field: protocol, in: [HTTP]}], require: [{field: http}]}]}
1201460415: {constraints: [{when: [{field: type, in: [RequestMirror]}], require: [{field: requestMirror}]}]}
1304050461: {constraints: [{when: [{field: type, in: [ReplacePrefixMatch]}], require: [{field: replacePrefixMatch}]}]}
1344168378: {constraints: [{require: [{as: items, where: [{field: type, in: [RequestHeaderModifier]}], is: at-most, value: "1"}]}]}
1358309525: {constraints: [{when: [{field: 'old:name'}], require: [{field: name}], update: true}, {when: [{field: 'old:name', not: true}], require: [{field: name, not: true}], update: true}]}
1395741184: {constraints: [{when: [{field: type, in: [CORS]}], require: [{field: cors}]}]}
1477812112: {constraints: [{require: [{field: match_re, not: true}]}]}
1599147665: {constraints: [{when: [{field: value, contains: '%2F'}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
1642927544: {constraints: [{require: [{as: items, where: [{field: type, in: [URLRewrite]}], is: at-most, value: "1"}]}]}
1669641854: {constraints: [{when: [{field: parentFolderRef}], require: [{field: parentFolderUID, not: true}]}]}
1701387207: {constraints: [{when: [{field: termination, in: [passthrough]}], require: [{field: insecureEdgeTerminationPolicy, not: true, in: [Allow]}]}]}
1735617423: {constraints: [{when: [{field: type, in: [Exact, PathPrefix]}], require: [{field: value, pattern: '^(?:[-A-Za-z0-9/._~!$&''()*+,;=:@]|[%][0-9a-fA-F]{2})+$'}]}]}
1905531209: {constraints: [{require: [{field: continue, not: true}]}]}
1942880333: {constraints: [{when: [{field: 'old:allowCrossNamespaceImport', in: ["true"]}], require: [{field: allowCrossNamespaceImport, in: ["true"]}], update: true}]}
1989980139: {constraints: [{when: [{field: type, in: [URLRewrite]}], require: [{field: urlRewrite}]}]}
2048835872: {constraints: [{when: [{field: cookieConfig.lifetimeType, in: [Permanent]}], require: [{field: absoluteTimeout}]}]}
2072836200: {constraints: [{when: [{field: requestHeaderModifier}], require: [{field: type, in: [RequestHeaderModifier]}]}]}
2161473434: {constraints: [{when: [{field: filters, as: items, where: [{field: requestRedirect}], is: at-least, value: "1"}], require: [{field: backendRefs, not: true, as: items, is: at-least, value: "1"}]}]}
2171822788: {constraints: [{require: [{as: duration, is: above, value: 0s}]}]}
2201322896: {constraints: [{require: [{field: configMapKeyRef}, {field: secretKeyRef}]}, {when: [{field: secretKeyRef}], require: [{field: configMapKeyRef, not: true}]}]}
2238802475: {constraints: [{when: [{field: type, in: [ReplaceFullPath]}], require: [{field: replaceFullPath}]}]}
2280896504: {constraints: [{require: [{field: folderUID}, {field: folderRef}]}, {when: [{field: folderRef}], require: [{field: folderUID, not: true}]}]}
2352973567: {constraints: [{when: [{field: value, contains: /./}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
2532778770: {constraints: [{when: [{field: type, in: [RequestRedirect]}], require: [{field: requestRedirect}]}]}
2660965992: {constraints: [{when: [{field: 'old:editable'}], require: [{field: editable}], update: true}, {when: [{field: 'old:editable', not: true}], require: [{field: editable, not: true}], update: true}]}
2706049403: {constraints: [{require: [{field: insecureSkipVerify}, {field: certSecretRef}]}, {when: [{field: certSecretRef}], require: [{field: insecureSkipVerify, not: true}]}]}
2787374718: {constraints: [{require: [{field: matchers, not: true}]}]}
2799709816: {constraints: [{when: [{field: folderRef}], require: [{field: folderUID, not: true}]}]}
2835404643: {constraints: [{when: [{field: type, in: [ResponseHeaderModifier]}], require: [{field: responseHeaderModifier}]}]}
2930909544: {constraints: [{require: [{field: continue, not: true}]}]}
3032500054: {constraints: [{when: [{field: 'old:uid'}], require: [{field: uid}], update: true}, {when: [{field: 'old:uid', not: true}], require: [{field: uid, not: true}], update: true}]}
3157705466: {constraints: [{when: [{field: urlRewrite}], require: [{field: type, in: [URLRewrite]}]}]}
3200679713: {constraints: [{when: [{field: requestRedirect}], require: [{field: type, in: [RequestRedirect]}]}]}
3214922803: {constraints: [{when: [{field: backendRefs, as: items, where: [{field: filters, as: items, where: [{field: urlRewrite.path.type, in: [ReplacePrefixMatch]}, {field: urlRewrite.path.replacePrefixMatch}], is: equal, value: "1"}], is: equal, value: "1"}], require: [{field: matches, as: items, is: equal, value: "1"}]}, {when: [{field: backendRefs, as: items, where: [{field: filters, as: items, where: [{field: urlRewrite.path.type, in: [ReplacePrefixMatch]}, {field: urlRewrite.path.replacePrefixMatch}], is: equal, value: "1"}], is: equal, value: "1"}], require: [{field: 'matches[0].path.type', in: [PathPrefix]}]}]}
3226403828: {constraints: [{when: [{field: replaceFullPath}], require: [{field: type, in: [ReplaceFullPath]}]}]}
3229846697: {constraints: [{when: [{field: responseHeaderModifier}], require: [{field: type, in: [ResponseHeaderModifier]}]}]}
3254176628: {constraints: [{require: [{as: items, where: [{field: type, in: [RequestRedirect]}], is: at-most, value: "1"}]}]}
3267677875: {constraints: [{when: [{field: requestMirror}], require: [{field: type, in: [RequestMirror]}]}]}
3278112226: {constraints: [{when: [{field: value, suffix: /.}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
3351820219: {constraints: [{require: [{field: numerator, is: at-most, other: denominator}]}]}
3469803498: {constraints: [{when: [{field: value, contains: /../}], require: [{field: type, not: true, in: [Exact, PathPrefix]}]}]}
3518094533: {constraints: [{when: [{field: type, in: [Exact, PathPrefix]}], require: [{field: value, prefix: /}]}]}
3526599148: {constraints: [{when: [{field: 'old:namespace'}], require: [{field: namespace}], update: true}]}
3577233066: {constraints: [{require: [{field: object_matchers, not: true}]}]}
3616846036: {constraints: [{when: [{field: folderRef}], require: [{field: folder, not: true}]}, {when: [{field: folderUID}], require: [{field: folder, not: true}]}]}
3636745041: {constraints: [{when: [{field: 'old:folderUID'}], require: [{field: folderUID}], update: true}, {when: [{field: 'old:folderUID', not: true}], require: [{field: folderUID, not: true}], update: true}]}
3757019669: {constraints: [{require: [{field: '[].matches', as: items, is: at-most, value: "128"}]}]}
3792191135: {constraints: [{when: [{field: http}], require: [{field: protocol, in: [HTTP]}]}]}
3798008417: {constraints: [{when: [{as: items, where: [{in: ['*']}], is: at-least, value: "1"}], require: [{not: true, as: items, is: above, value: "1"}]}]}
3945804510: {constraints: [{when: [{field: type, in: [RequestHeaderModifier]}], require: [{field: requestHeaderModifier}]}]}
3999936652: {constraints: [{require: [{as: items, where: [{field: type, in: [CORS]}], is: at-most, value: "1"}]}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
4226699646: {constraints: [{when: [{field: protocol, in: [GRPC]}], require: [{field: grpc}]}]}
4258920848: {constraints: [{require: [{field: mute_time_intervals, not: true}]}]}
