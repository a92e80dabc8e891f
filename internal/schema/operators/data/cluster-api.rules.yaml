# kubelore constraints 1
61621416: {constraints: [{require: [{pattern: '^(Linux|LinuxSwap|LinuxRAID|LVM|Fat32|NTFS|LinuxExtended|[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12})$'}]}]}
139924775: {constraints: [{at: '[]', require: [{unique: [""]}]}]}
883342865: {constraints: [{require: [{not: true, in: [Ready, Available, HealthCheckSucceeded, OwnerRemediated, ExternallyRemediated]}]}]}
1204562695: {constraints: [{at: '[]', require: [{unique: [name]}]}]}
2850868349: {constraints: [{require: [{among: [layout, diskLayout], is: equal, value: "1"}]}]}
2938716817: {missing: true}
