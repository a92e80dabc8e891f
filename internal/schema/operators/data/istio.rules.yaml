# kubelore constraints 1
407745: {constraints: [{when: [{suffix: /}], require: [{not: true, prefix: 'unix://'}]}]}
38085563: {constraints: [{require: [{among: [jwksUri, jwks_uri, jwks], is: at-most, value: "1"}]}]}
205190664: {constraints: [{require: [{among: [workloadSelector, endpoints], is: at-most, value: "1"}]}]}
219734261: {constraints: [{require: [{field: group, in: [core, "", gateway.networking.k8s.io]}]}, {require: [{field: group, in: [core, ""]}, {field: kind, in: [Gateway]}]}, {require: [{field: kind, in: [Service]}, {field: group, in: [gateway.networking.k8s.io]}]}, {require: [{field: kind, in: [Service, Gateway]}]}]}
453001393: {constraints: [{when: [{field: valueFrom, in: [HOST]}], require: [{field: value, not: true}]}]}
542881618: {constraints: [{when: [{field: addresses, as: items, where: [{contains: /}], is: at-least, value: "1"}, {field: resolution}], require: [{field: resolution, in: [STATIC, NONE]}]}]}
616746319: {constraints: [{when: [{field: ports}], require: [{field: address, not: true, prefix: 'unix://'}]}]}
645238178: {constraints: [{at: '[]', require: [{key: true, not: true, contains: '*'}]}]}
764972115: {constraints: [{when: [{field: endpoints}, {field: resolution, in: [DNS_ROUND_ROBIN]}], require: [{field: endpoints, as: items, is: equal, value: "1"}]}]}
1005906009: {constraints: [{require: [{is: above, value: "0"}]}, {require: [{is: at-most, value: "65535"}]}]}
1073123674: {constraints: [{require: [{field: address}, {field: network}]}]}
1084744710: {constraints: [{require: [{in: ["", HTTP, HTTPS]}]}]}
1097151314: {constraints: [{when: [{field: operation, in: [UPSERT]}], require: [{field: value}]}, {when: [{field: value, in: [""]}], require: [{field: operation, not: true, in: [UPSERT]}]}]}
1110427833: {constraints: [{when: [{field: portLevelMtls}], require: [{field: selector.matchLabels, as: items, is: at-least, value: "1"}]}]}
1193524318: {constraints: [{when: [{field: principals}], require: [{field: serviceAccounts, not: true}]}, {when: [{field: principals}], require: [{field: notServiceAccounts, not: true}]}, {when: [{field: notPrincipals}], require: [{field: serviceAccounts, not: true}]}, {when: [{field: notPrincipals}], require: [{field: notServiceAccounts, not: true}]}, {when: [{field: namespaces}], require: [{field: serviceAccounts, not: true}]}, {when: [{field: namespaces}], require: [{field: notServiceAccounts, not: true}]}, {when: [{field: notNamespaces}], require: [{field: serviceAccounts, not: true}]}, {when: [{field: notNamespaces}], require: [{field: notServiceAccounts, not: true}]}]}
1287110573: {constraints: [{require: [{among: [jwksUri, jwks_uri, jwks], is: at-most, value: "1"}]}]}
1530719917: {constraints: [{when: [{field: value}], require: [{field: operation, not: true, in: [REMOVE]}]}]}
1734216385: {constraints: [{when: [{field: value}], require: [{field: operation, not: true, in: [REMOVE]}]}]}
1763223467: {constraints: [{at: '[]', require: [{key: true, not: true, contains: '*'}]}]}
1837389069: {constraints: [{require: [{not: true, contains: '*'}]}]}
1951522327: {constraints: [{require: [{not: true, in: ['*']}]}]}
2070913544: {constraints: [{when: [{field: ports}], require: [{field: address, not: true, prefix: 'unix://'}]}]}
2134964191: {constraints: [{require: [{as: scheme, in: [http, https]}]}]}
2304661756: {constraints: [{when: [{format: url}], require: [{as: scheme, in: ["", file, http, https, oci]}]}, {when: [{not: true, format: url}], require: [{format: url-without-scheme}]}]}
2305058946: {constraints: [{require: [{among: [selector, targetRef, targetRefs], is: at-most, value: "1"}]}]}
2317328205: {constraints: [{at: '[]', require: [{key: true, not: true, in: [""]}]}]}
2368355684: {constraints: [{when: [{suffix: /}], require: [{not: true, prefix: 'unix://'}]}]}
2514211934: {constraints: [{require: [{among: [workloadSelector, endpoints], is: at-most, value: "1"}]}]}
2514715498: {constraints: [{when: [{field: portLevelMtls}], require: [{field: selector.matchLabels, as: items, is: at-least, value: "1"}]}]}
2543662794: {constraints: [{when: [{field: endpoints}], require: [{field: resolution}]}, {when: [{field: endpoints}], require: [{field: resolution, not: true, in: [NONE]}]}]}
2549741926: {constraints: [{when: [{format: url}], require: [{as: scheme, in: ["", file, http, https, oci]}]}, {when: [{not: true, format: url}], require: [{format: url-without-scheme}]}]}
2626367393: {constraints: [{require: [{among: [selector, targetRefs], is: at-most, value: "1"}]}]}
2653963514: {constraints: [{when: [{prefix: 'unix://'}], require: [{prefix: 'unix:///'}, {prefix: 'unix://@'}]}]}
2688335881: {constraints: [{at: '[]', require: [{key: true, as: length, is: below, value: "63"}]}, {at: '[]', require: [{key: true, pattern: '^[a-zA-Z0-9](?:[-a-zA-Z0-9]*[a-zA-Z0-9])?$'}]}]}
2898804032: {constraints: [{require: [{not: true, in: ['*']}]}]}
2927106454: {constraints: [{at: '[]', require: [{key: true, as: integer, is: above, value: "0"}]}, {at: '[]', require: [{key: true, as: integer, is: at-most, value: "65535"}]}]}
2927415943: {constraints: [{when: [{field: addresses, as: items, where: [{contains: /}], is: at-least, value: "1"}, {field: resolution}], require: [{field: resolution, in: [STATIC, NONE]}]}]}
2995112065: {constraints: [{require: [{as: duration, is: at-least, value: 1ms}]}]}
3149448645: {constraints: [{when: [{field: valueFrom, in: [HOST]}], require: [{field: value, not: true}]}]}
3213810961: {constraints: [{when: [{field: waypoint}], require: [{field: context, in: [WAYPOINT]}]}, {when: [{field: context, in: [WAYPOINT]}], require: [{field: waypoint}]}]}
3265950650: {constraints: [{at: '[]', require: [{key: true, as: length, is: below, value: "63"}]}, {at: '[]', require: [{key: true, pattern: '^[a-zA-Z0-9](?:[-a-zA-Z0-9]*[a-zA-Z0-9])?$'}]}]}
3326021928: {constraints: [{require: [{is: above, value: "0"}]}, {require: [{is: at-most, value: "6553"}]}]}
3426902613: {constraints: [{require: [{as: scheme, in: [http, https]}]}]}
3603623028: {constraints: [{require: [{in: [""]}]}]}
3603857153: {constraints: [{when: [{field: operation, in: [UPSERT]}], require: [{field: value}]}, {when: [{field: value, in: [""]}], require: [{field: operation, not: true, in: [UPSERT]}]}]}
3695628856: {constraints: [{require: [{field: group, in: [core, "", gateway.networking.k8s.io, networking.istio.io]}]}, {require: [{field: group, in: [core, "", gateway.networking.k8s.io]}, {field: kind, in: [ServiceEntry]}]}, {require: [{field: kind, in: [Gateway]}, {field: group, in: [core, "", networking.istio.io]}]}, {require: [{field: group, in: [core, ""]}, {field: kind, in: [Gateway, ServiceEntry]}]}, {require: [{field: kind, in: [Service]}, {field: group, in: [gateway.networking.k8s.io, networking.istio.io]}]}, {require: [{field: group, in: [gateway.networking.k8s.io]}, {field: kind, in: [Service, ServiceEntry]}]}, {require: [{field: kind, in: [Service, Gateway]}, {field: group, in: [networking.istio.io]}]}, {require: [{field: kind, in: [Service, Gateway, ServiceEntry]}]}]}
3770878237: {constraints: [{when: [{field: endpoints}], require: [{field: resolution}]}, {when: [{field: endpoints}], require: [{field: resolution, not: true, in: [NONE]}]}]}
3784543621: {constraints: [{require: [{among: [workloadSelector, targetRefs], is: at-most, value: "1"}]}]}
3801518297: {constraints: [{require: [{field: wasm}, {field: lua}]}, {when: [{field: lua}], require: [{field: wasm, not: true}]}]}
3812305465: {constraints: [{at: '[]', require: [{unique: [number]}]}]}
3845382592: {constraints: [{require: [{among: [tlsCertificates, credentialNames], is: at-most, value: "1"}]}]}
3869574550: {constraints: [{require: [{among: [selector, targetRef, targetRefs], is: at-most, value: "1"}]}]}
3886615601: {constraints: [{require: [{in: ["", HTTP, HTTPS]}]}]}
3899904372: {constraints: [{require: [{among: [credentialNames, tlsCertificates], is: at-most, value: "1"}]}]}
3978063415: {constraints: [{require: [{among: [credentialName, credentialNames], is: at-most, value: "1"}]}]}
4017735113: {constraints: [{when: [{prefix: 'unix://'}], require: [{prefix: 'unix:///'}, {prefix: 'unix://@'}]}]}
4171943226: {constraints: [{when: [{field: endpoints}, {field: resolution, in: [DNS_ROUND_ROBIN]}], require: [{field: endpoints, as: items, is: at-most, value: "1"}]}]}
4177254267: {constraints: [{require: [{among: [workloadSelector, targetRefs], is: at-most, value: "1"}]}]}
4218510576: {constraints: [{when: [{format: url}], require: [{as: scheme, in: ["", file, http, https, oci]}]}, {when: [{not: true, format: url}], require: [{format: url-without-scheme}]}]}
4283444083: {constraints: [{require: [{not: true, contains: '*'}]}]}
