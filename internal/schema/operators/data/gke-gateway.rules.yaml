# kubelore constraints 1
659871361: {constraints: [{when: [{field: default.backendPreference}], require: [{field: targetRef.group, in: [net.gke.io]}]}, {when: [{field: default.backendPreference}], require: [{field: targetRef.kind, in: [ServiceExport]}]}]}
2157368839: {constraints: [{at: '[]', require: [{field: kind, in: [Service]}]}, {at: '[]', require: [{field: group, in: [""]}]}]}
