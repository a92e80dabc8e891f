# kubelore constraints 1
515207237: {constraints: [{when: [{field: mode, in: [DaemonSet]}], require: [{field: shards, not: true, is: above, value: "1"}]}]}
633893839: {constraints: [{when: [{field: mode, in: [DaemonSet]}], require: [{field: shardingStrategy, not: true}]}]}
793817011: {constraints: [{when: [{field: mode, in: [DaemonSet]}], require: [{field: serviceMonitorNamespaceSelector, not: true}]}]}
1101261013: {constraints: [{when: [{field: topology}], require: [{field: mode, in: [Topology]}]}]}
1117230410: {constraints: [{when: [{field: mode, in: [DaemonSet]}], require: [{field: persistentVolumeClaimRetentionPolicy, not: true}]}]}
1213920741: {constraints: [{when: [{field: mode, in: [DaemonSet]}], require: [{field: scrapeConfigSelector, not: true}]}]}
1700074831: {constraints: [{when: [{field: mode, in: [DaemonSet]}], require: [{field: additionalScrapeConfigs, not: true}]}]}
1803993682: {constraints: [{when: [{field: mode, in: [DaemonSet]}], require: [{field: scrapeConfigNamespaceSelector, not: true}]}]}
2340018118: {constraints: [{when: [{field: externalId}], require: [{field: roleArn}]}]}
2364670155: {constraints: [{when: [{field: rollingUpdate}], require: [{field: type, in: [RollingUpdate]}]}]}
3049150646: {constraints: [{when: [{field: mode, in: [DaemonSet]}], require: [{field: probeNamespaceSelector, not: true}]}]}
3055817703: {constraints: [{when: [{field: mode, in: [DaemonSet]}], require: [{field: probeSelector, not: true}]}]}
3381558503: {constraints: [{require: [{among: [basicAuth, authorization, oauth2], is: at-most, value: "1"}]}]}
3402717568: {constraints: [{when: [{field: mode, in: [DaemonSet]}], require: [{field: serviceMonitorSelector, not: true}]}]}
3551873614: {constraints: [{when: [{field: mode, in: [DaemonSet]}], require: [{field: storage, not: true}]}]}
3759523245: {constraints: [{when: [{field: mode, in: [DaemonSet]}], require: [{field: replicas, not: true}]}]}
3834849513: {constraints: [{when: [{field: shardingStrategy.mode, in: [Topology]}, {field: shardingStrategy.topology.values, as: items, is: at-least, value: "1"}, {field: shards}], require: [{field: shardingStrategy.topology.values, as: items, is: at-most, other: shards}]}, {when: [{field: shardingStrategy.mode, in: [Topology]}, {field: shardingStrategy.topology.values, as: items, is: at-least, value: "1"}], require: [{field: shardingStrategy.topology.values, as: items, is: at-most, other: shards}, {field: shardingStrategy.topology.values, as: items, is: at-most, value: "1"}]}]}
