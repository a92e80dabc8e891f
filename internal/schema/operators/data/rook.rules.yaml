# kubelore constraints 1
66776723: {constraints: [{when: [{field: 'old:', not: true, in: [""]}], require: [{in: [""]}, {is: equal, other: 'old:'}], update: true}]}
530772432: {constraints: [{when: [{field: defaultRealm, in: ["true"]}, {field: zone}], require: [{field: zone.name, in: [""]}]}]}
637163340: {constraints: [{require: [{is: at-least, other: 'old:'}], update: true}]}
1148933985: {constraints: [{when: [{field: 'old:keyGeneration'}], require: [{field: keyGeneration}], update: true}]}
1166054044: {constraints: [{when: [{field: distributed}], require: [{field: export, not: true}]}, {when: [{field: random}], require: [{field: export, not: true}]}, {when: [{field: random}], require: [{field: distributed, not: true}]}]}
1443866855: {constraints: [{when: [{field: provider, in: [multus]}], require: [{field: selectors, as: items, is: at-least, value: "1"}]}]}
1733532060: {constraints: [{at: '[]', require: [{key: true, pattern: '^[A-Z]+(_[A-Z]+)+$'}]}]}
2055006183: {constraints: [{require: [{in: [""]}, {is: equal, other: 'old:'}], update: true}]}
2417325851: {constraints: [{when: [{field: crushOSDsPerFailureDomain}], require: [{field: crushNumFailureDomains}]}, {when: [{field: crushNumFailureDomains}], require: [{field: crushOSDsPerFailureDomain}]}]}
2611475470: {constraints: [{when: [{field: zones}], require: [{field: zones, as: items, is: at-most, other: count}]}]}
3041539771: {constraints: [{when: [{field: hostNetwork}, {field: provider}], require: [{field: hostNetwork, in: ["false"]}, {field: provider, in: [""]}]}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
4275397144: {constraints: [{when: [{field: stretchCluster}], require: [{field: stretchCluster.zones, as: items, is: at-least, value: "1"}]}, {when: [{field: stretchCluster}], require: [{field: stretchCluster.zones, as: items, is: equal, value: "3"}]}]}
