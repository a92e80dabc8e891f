# kubelore constraints 1
339518667: {constraints: [{require: [{among: [vault, environment], is: at-most, value: "1"}]}]}
644488790: {constraints: [{require: [{field: accessToken}, {field: oidcConfig}]}, {when: [{field: oidcConfig}], require: [{field: accessToken, not: true}]}]}
1200666718: {constraints: [{require: [{field: projectID}, {field: groupID}]}, {when: [{field: groupID}], require: [{field: projectID, not: true}]}]}
1339714184: {constraints: [{require: [{field: value}, {field: secretRef}]}, {when: [{field: secretRef}], require: [{field: value, not: true}]}]}
1416958177: {constraints: [{require: [{field: storeRef.name}, {field: storeRef.labelSelector}]}]}
1642705049: {constraints: [{when: [{field: remoteKey}], require: [{field: rewrite, not: true, as: items, is: at-least, value: "1"}]}]}
1834226234: {constraints: [{require: [{among: [auth, authRef], is: at-most, value: "1"}]}]}
1854231707: {constraints: [{require: [{field: token}, {field: username}]}, {require: [{field: token}, {field: password}]}]}
2028950118: {constraints: [{require: [{field: regexp}, {field: transform}]}, {when: [{field: transform}], require: [{field: regexp, not: true}]}]}
2405564003: {constraints: [{require: [{field: secretRef}, {field: oidcConfig}]}, {when: [{field: oidcConfig}], require: [{field: secretRef, not: true}]}]}
2509001522: {constraints: [{require: [{among: [caBundle, caProvider], is: at-most, value: "1"}]}]}
2601642568: {constraints: [{require: [{field: auth}, {field: accessToken}]}, {when: [{field: accessToken}], require: [{field: auth, not: true}]}]}
2608986042: {constraints: [{require: [{among: [appRole, tokenSecretRef, userPass], is: equal, value: "1"}]}]}
2939991576: {constraints: [{require: [{field: esoNamespace, not: true}]}, {require: [{field: esoStoreName, not: true}]}, {require: [{field: esoStoreKind, not: true}]}]}
2960049126: {constraints: [{require: [{among: [roleId, roleRef], is: equal, value: "1"}]}]}
3187356964: {constraints: [{require: [{field: serviceAccountCredsSecretRef}, {field: tokenSecretRef}]}]}
4204895733: {constraints: [{require: [{field: auth}, {field: authRef}]}]}
