# kubelore constraints 1
119460829: {constraints: [{when: [{field: sts.provider, in: [aws]}], require: [{field: sts.secretRef, not: true}]}]}
237790566: {constraints: [{when: [{field: oidcProviders, as: items, is: at-least, value: "1"}], require: [{field: type, in: [generic-oidc]}]}]}
473943624: {constraints: [{when: [{field: sts.provider, in: [aws]}], require: [{field: sts.certSecretRef, not: true}]}]}
498268049: {constraints: [{when: [{field: provider, in: [generic]}, {field: sts}], require: [{field: sts.provider, in: [ldap]}]}]}
515837660: {constraints: [{require: [{field: type, in: [generic-oidc]}, {field: secretRef}]}]}
1082939801: {constraints: [{require: [{field: chart}, {field: chartRef}]}, {when: [{field: chartRef}], require: [{field: chart, not: true}]}]}
1111842509: {constraints: [{when: [{field: commitStatusExpr}], require: [{field: type, in: [github, gitlab, gitea, bitbucketserver, bitbucket, azuredevops]}]}]}
1212097724: {constraints: [{when: [{field: provider, in: [aws]}, {field: sts}], require: [{field: sts.provider, in: [aws]}]}]}
1226967935: {constraints: [{when: [{field: digestReflectionPolicy, in: [Always]}], require: [{field: interval}]}]}
1352739123: {constraints: [{when: [{field: provider, in: [generic]}], require: [{field: serviceAccountName, not: true}]}]}
1440474804: {constraints: [{at: 'artifacts[]', when: [{field: ^pathPattern, not: true}], require: [{field: name, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'}]}, {at: 'artifacts[]', when: [{field: ^pathPattern, in: [""]}], require: [{field: name, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'}]}]}
1480647282: {constraints: [{when: [{field: configMapRef}], require: [{field: secretRef, not: true}]}]}
2521604362: {constraints: [{require: [{field: configMapRef}, {field: secretRef}]}]}
2525632826: {constraints: [{when: [{field: secretRef}], require: [{field: serviceAccountName, not: true}]}]}
2807959075: {constraints: [{when: [{field: interval}], require: [{field: digestReflectionPolicy, in: [Always]}]}]}
2937167920: {constraints: [{when: [{field: sts}], require: [{field: provider, in: [aws, generic]}]}]}
3166145989: {constraints: [{when: [{field: serviceAccountName}], require: [{field: provider, in: [azure]}]}]}
3201907763: {constraints: [{when: [{field: type, in: [generic-oidc]}], require: [{field: secretRef, not: true}]}]}
3264813436: {constraints: [{when: [{field: retryInterval}], require: [{field: name, in: [RetryOnFailure]}]}]}
3669263644: {constraints: [{when: [{field: type, in: [generic-oidc]}], require: [{field: oidcProviders, as: items, is: at-least, value: "1"}]}]}
3881238338: {constraints: [{when: [{field: retryInterval}], require: [{field: name, not: true, in: [RemediateOnFailure]}]}]}
4036852921: {constraints: [{when: [{field: serviceAccountName}], require: [{field: provider, in: [azure, aws]}]}]}
4118520354: {constraints: [{when: [{field: verify}], require: [{field: sourceRef.kind, in: [HelmRepository]}]}]}
