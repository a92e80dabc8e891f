# kubelore constraints 1
165170641: {constraints: [{require: [{not: true, in: [""]}]}]}
213182529: {constraints: [{when: [{field: 'old:snapshotHandle'}], require: [{field: snapshotHandle}], update: true}]}
422737376: {constraints: [{when: [{field: 'old:volumeHandle'}], require: [{field: volumeHandle}], update: true}]}
831190036: {constraints: [{require: [{field: volumeHandle}, {field: snapshotHandle}]}, {when: [{field: snapshotHandle}], require: [{field: volumeHandle, not: true}]}]}
1453497366: {constraints: [{require: [{field: volumeSnapshotContentName}, {field: persistentVolumeClaimName}]}, {when: [{field: persistentVolumeClaimName}], require: [{field: volumeSnapshotContentName, not: true}]}]}
2087667007: {constraints: [{when: [{field: 'old:uid'}], require: [{field: uid, is: equal, other: 'old:uid'}], update: true}]}
2284699980: {constraints: [{require: [{field: volumeHandles}, {field: groupSnapshotHandles}]}, {when: [{field: groupSnapshotHandles}], require: [{field: volumeHandles, not: true}]}]}
2353222649: {constraints: [{when: [{field: 'old:volumeSnapshotContentName'}], require: [{field: volumeSnapshotContentName}], update: true}]}
2660263038: {constraints: [{require: [{field: selector}, {field: volumeGroupSnapshotContentName}]}, {when: [{field: volumeGroupSnapshotContentName}], require: [{field: selector, not: true}]}]}
2947378886: {constraints: [{when: [{field: 'old:selector'}], require: [{field: selector}], update: true}]}
3107985448: {constraints: [{when: [{field: 'old:sourceVolumeMode'}], require: [{field: sourceVolumeMode}], update: true}]}
3309119231: {constraints: [{when: [{field: 'old:volumeGroupSnapshotContentName'}], require: [{field: volumeGroupSnapshotContentName}], update: true}]}
3675110230: {constraints: [{when: [{field: 'old:persistentVolumeClaimName'}], require: [{field: persistentVolumeClaimName}], update: true}]}
4002572234: {constraints: [{when: [{field: 'old:volumeHandles'}], require: [{field: volumeHandles}], update: true}]}
4083078422: {constraints: [{require: [{field: name, is: equal, other: 'old:name'}], update: true}, {require: [{field: namespace, is: equal, other: 'old:namespace'}], update: true}]}
4109675983: {constraints: [{require: [{is: equal, other: 'old:'}], update: true}]}
4189851322: {constraints: [{require: [{field: name}]}, {require: [{field: namespace}]}]}
4196300887: {constraints: [{when: [{field: 'old:groupSnapshotHandles'}], require: [{field: groupSnapshotHandles}], update: true}]}
