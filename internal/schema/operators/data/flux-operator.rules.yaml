# kubelore constraints 1
169534175: {constraints: [{require: [{field: steps}, {field: resources}, {field: resourcesTemplate}]}]}
231469799: {constraints: [{when: [{field: type, in: [ExternalService]}], require: [{field: url, prefix: http}]}]}
388618097: {constraints: [{when: [{field: type, in: [ExternalService]}], require: [{field: url}, {field: insecure, in: ["true"]}]}, {when: [{field: type, in: [ExternalService]}, {field: url, prefix: 'http://'}], require: [{field: insecure, in: ["true"]}]}]}
590933581: {constraints: [{when: [{field: type, in: [ExternalArtifact]}], require: [{field: selectors, as: items, is: at-least, value: "1"}]}]}
710594429: {constraints: [{when: [{field: certSecretRef}], require: [{field: url}]}, {when: [{field: certSecretRef}], require: [{field: url, not: true, in: [Static]}]}, {when: [{field: certSecretRef}], require: [{field: type, not: true, prefix: AzureDevOps}]}, {when: [{field: certSecretRef}, {field: type, suffix: ArtifactTag}], require: [{field: type, in: [OCIArtifactTag]}]}]}
913771438: {constraints: [{when: [{field: type, prefix: AzureDevOps}], require: [{field: url, prefix: http}]}]}
952401883: {constraints: [{require: [{field: name}, {field: selector}]}]}
1207274310: {constraints: [{when: [{field: name}], require: [{field: selector, not: true}]}]}
1256320674: {constraints: [{when: [{field: provider, in: [gcp]}], require: [{field: kind, in: [OCIRepository, Bucket]}]}]}
1697880283: {constraints: [{require: [{field: resources}, {field: resourcesTemplate}]}]}
1698537030: {constraints: [{when: [{field: type, suffix: ArtifactTag}], require: [{field: url, prefix: oci}]}]}
1801915239: {constraints: [{when: [{field: insecure, in: ["true"]}], require: [{field: type, in: [ExternalService, OCIArtifactTag]}]}]}
1966975736: {constraints: [{when: [{field: type, prefix: AzureDevOps}], require: [{field: url, prefix: 'http://'}, {field: url, prefix: 'https://'}]}]}
1967347879: {constraints: [{when: [{field: certSecretRef}], require: [{field: type, not: true, in: [Static]}]}, {when: [{field: certSecretRef}], require: [{field: type, not: true, prefix: AzureDevOps}]}, {when: [{field: certSecretRef}], require: [{field: type, not: true, prefix: AWSCodeCommit}]}, {when: [{field: certSecretRef}, {field: type, suffix: ArtifactTag}], require: [{field: type, in: [OCIArtifactTag]}]}]}
2044271684: {constraints: [{when: [{field: type, prefix: AWSCodeCommit}], require: [{field: url, prefix: 'https://'}]}]}
2066674514: {constraints: [{when: [{field: certSecretRef}], require: [{field: type, not: true, in: [Static, ExternalArtifact]}]}, {when: [{field: certSecretRef}], require: [{field: type, not: true, prefix: AzureDevOps}]}, {when: [{field: certSecretRef}], require: [{field: type, not: true, prefix: AWSCodeCommit}]}, {when: [{field: certSecretRef}, {field: type, suffix: ArtifactTag}], require: [{field: type, in: [OCIArtifactTag]}]}]}
2070855041: {constraints: [{require: [{field: metadata.name, in: [flux]}]}]}
2096587794: {constraints: [{when: [{field: steps}], require: [{field: resources, not: true}]}, {when: [{field: steps}], require: [{field: resourcesTemplate, not: true}]}]}
2134604002: {constraints: [{when: [{field: serviceAccountName}], require: [{field: type, prefix: AzureDevOps}, {field: type, prefix: AWSCodeCommit}, {field: type, suffix: ArtifactTag}, {field: type, in: [ExternalArtifact]}]}]}
2210619445: {constraints: [{when: [{field: secretRef}], require: [{field: url}]}, {when: [{field: secretRef}], require: [{field: url, not: true, in: [Static]}]}, {when: [{field: secretRef}], require: [{field: type, not: true, prefix: AWSCodeCommit}]}, {when: [{field: secretRef}, {field: type, suffix: ArtifactTag}], require: [{field: type, in: [OCIArtifactTag]}]}]}
2344803984: {constraints: [{when: [{field: secretRef}], require: [{field: url}]}, {when: [{field: secretRef}], require: [{field: url, not: true, in: [Static]}]}, {when: [{field: secretRef}, {field: type, suffix: ArtifactTag}], require: [{field: type, in: [OCIArtifactTag]}]}]}
2578131544: {constraints: [{when: [{field: name}], require: [{field: matchLabels, not: true}]}, {when: [{field: name}], require: [{field: matchExpressions, not: true}]}]}
2583831341: {constraints: [{when: [{field: type, prefix: Git}], require: [{field: url, prefix: http}]}]}
2647086664: {constraints: [{when: [{field: serviceAccountName}], require: [{field: type, prefix: AzureDevOps}, {field: type, prefix: AWSCodeCommit}, {field: type, suffix: ArtifactTag}]}]}
2781365940: {constraints: [{at: '[]', require: [{unique: [name]}]}]}
2839557504: {constraints: [{when: [{field: multitenantWorkloadIdentity, in: ["true"]}], require: [{field: objectLevelWorkloadIdentity, in: ["true"]}]}]}
3010889693: {constraints: [{when: [{field: selectors}], require: [{field: type, in: [ExternalArtifact]}]}]}
3013371081: {constraints: [{when: [{field: includeEmptyProviders}], require: [{field: name, in: [Permute]}]}]}
3102473942: {constraints: [{when: [{field: sharding.storage, in: [persistent]}], require: [{field: storage}]}]}
3186444389: {constraints: [{when: [{field: type, in: [ExternalArtifact]}], require: [{field: url, not: true}]}]}
3298606877: {constraints: [{when: [{field: type, in: [Static]}], require: [{field: url, not: true}]}]}
3409858671: {constraints: [{require: [{field: type, in: [Static, ExternalArtifact]}, {field: url}]}]}
3424923990: {constraints: [{when: [{field: secretRef}], require: [{field: type, not: true, in: [Static, ExternalArtifact]}]}, {when: [{field: secretRef}], require: [{field: type, not: true, prefix: AWSCodeCommit}]}, {when: [{field: secretRef}, {field: type, suffix: ArtifactTag}], require: [{field: type, in: [OCIArtifactTag]}]}]}
3446205266: {constraints: [{when: [{field: provider, in: [github]}], require: [{field: kind, in: [GitRepository]}]}]}
3633591379: {constraints: [{when: [{field: secretRef}], require: [{field: type, not: true, in: [Static]}]}, {when: [{field: secretRef}], require: [{field: type, not: true, prefix: AWSCodeCommit}]}, {when: [{field: secretRef}, {field: type, suffix: ArtifactTag}], require: [{field: type, in: [OCIArtifactTag]}]}]}
3751522917: {constraints: [{when: [{field: type, suffix: ArtifactTag}, {field: url, prefix: 'oci://'}], require: [{field: url, pattern: '^oci://.*/'}], says: must name a repository after the registry}, {when: [{field: type, suffix: ArtifactTag}], require: [{field: url}]}]}
3903962977: {constraints: [{when: [{field: serviceAccountName}], require: [{field: type, prefix: AzureDevOps}, {field: type, suffix: ArtifactTag}]}]}
4008645143: {constraints: [{require: [{field: type, in: [Static]}, {field: url}]}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
4238218987: {constraints: [{when: [{field: certSecretRef}], require: [{field: url}]}, {when: [{field: certSecretRef}], require: [{field: url, not: true, in: [Static]}]}, {when: [{field: certSecretRef}], require: [{field: type, not: true, prefix: AzureDevOps}]}, {when: [{field: certSecretRef}], require: [{field: type, not: true, prefix: AWSCodeCommit}]}, {when: [{field: certSecretRef}, {field: type, suffix: ArtifactTag}], require: [{field: type, in: [OCIArtifactTag]}]}]}
