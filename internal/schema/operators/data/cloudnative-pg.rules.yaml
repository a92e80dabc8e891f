# kubelore constraints 1
56482950: {constraints: [{when: [{field: image}], require: [{field: imageCatalogRef, not: true}]}]}
550898339: {constraints: [{at: '[]', require: [{unique: [major]}]}]}
561984247: {constraints: [{require: [{field: name, not: true, in: [""]}]}]}
1146434770: {constraints: [{require: [{field: reference}]}]}
1182259091: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
1191546231: {constraints: [{require: [{field: apiGroup, in: [postgresql.cnpg.io]}]}]}
1198704015: {constraints: [{require: [{field: name, not: true, prefix: cnpg_}]}]}
1252391863: {constraints: [{require: [{not: true, in: [postgres]}]}]}
1408848819: {constraints: [{require: [{not: true, in: [""]}]}]}
1560691885: {constraints: [{when: [{field: standbyNamesPre, as: items, is: at-least, value: "1"}], require: [{field: dataDurability}]}, {when: [{field: standbyNamesPost, as: items, is: at-least, value: "1"}], require: [{field: dataDurability}]}, {when: [{field: dataDurability, in: [preferred]}], require: [{field: standbyNamesPre, not: true, as: items, is: at-least, value: "1"}]}, {when: [{field: dataDurability, in: [preferred]}], require: [{field: standbyNamesPost, not: true, as: items, is: at-least, value: "1"}]}]}
1692766472: {constraints: [{require: [{field: kind, in: [ImageCatalog, ClusterImageCatalog]}]}]}
1747795041: {constraints: [{require: [{not: true, in: [template1]}]}]}
1938257594: {constraints: [{require: [{field: ensure, not: true, in: [absent]}]}]}
2104386578: {constraints: [{when: [{field: passwordSecret}], require: [{field: disablePassword, not: true, in: ["true"]}]}]}
2328681204: {constraints: [{at: '[]', require: [{unique: [key]}]}]}
2426900021: {constraints: [{when: [{field: builtinLocale}], require: [{field: localeProvider, in: [builtin]}]}]}
2505704731: {constraints: [{require: [{not: true, in: [template0]}]}]}
2533530448: {constraints: [{when: [{field: icuLocale}], require: [{field: localeProvider, in: [icu]}]}]}
2555927922: {constraints: [{when: [{field: clientCertificate.enabled, in: ["true"]}], require: [{field: login, in: ["true"]}]}]}
2587429873: {constraints: [{when: [{field: icuRules}], require: [{field: localeProvider, in: [icu]}]}]}
2874718610: {constraints: [{at: '[]', when: [{field: ^, as: items, where: [{field: table.columns}], is: at-least, value: "1"}], require: [{field: tablesInSchema, not: true}]}]}
2894389249: {constraints: [{require: [{field: name, not: true, in: [streaming_replica]}]}]}
3232074100: {constraints: [{require: [{field: name, not: true, in: [postgres]}]}]}
3461206955: {constraints: [{require: [{field: name, is: equal, other: 'old:name'}], update: true}]}
3513116509: {constraints: [{require: [{field: tablesInSchema}, {field: table}]}, {when: [{field: table}], require: [{field: tablesInSchema, not: true}]}]}
3709807525: {constraints: [{require: [{field: name, not: true, prefix: pg_}]}]}
3756189222: {constraints: [{require: [{is: above, value: "0"}]}]}
3881300520: {constraints: [{when: [{field: imageCatalogRef}], require: [{field: imageName, not: true}]}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
4167215281: {constraints: [{require: [{field: allTables}, {field: objects}]}, {when: [{field: objects}], require: [{field: allTables, not: true}]}]}
