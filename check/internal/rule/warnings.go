package rule

import "github.com/kubelore/kubelore/finding"

// Rules about what works, but should be changed.
var (
	DeprecatedField = &Rule{
		ID: finding.RuleDeprecatedField, Severity: finding.Warning, Cause: finding.Deprecated,
		Summary: "The field or value is deprecated",
		Help:    "The finding names what replaces it.",
		Example: container + "  serviceAccount: web\n",
	}
	DeprecatedAnnotation = &Rule{
		ID: finding.RuleDeprecatedAnnotation, Severity: finding.Warning, Cause: finding.Deprecated,
		Summary: "The annotation is deprecated, or no longer has any effect",
		Help:    "The finding names the field that replaces it.",
		Example: "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n  annotations: {service.kubernetes.io/topology-aware-hints: auto}\nspec: {ports: [{port: 80}]}\n",
	}
	DeprecatedLabel = &Rule{
		ID: finding.RuleDeprecatedLabel, Severity: finding.Warning, Cause: finding.Deprecated,
		Summary: "A selector uses a deprecated node label",
		Help:    "Nodes may stop carrying it, and then nothing matches.",
		Example: container + "  nodeSelector: {beta.kubernetes.io/os: linux}\n",
	}
	DeprecatedVolume = &Rule{
		ID: finding.RuleDeprecatedVolume, Severity: finding.Warning, Cause: finding.Deprecated,
		Summary: "The volume type is deprecated, or its driver was removed",
		Help:    "The server still takes the object, but the volume may never mount. Use a CSI driver.",
		Example: container + "  volumes:\n  - name: data\n    glusterfs: {endpoints: cluster, path: data}\n",
	}
	DuplicateEnv = &Rule{
		ID: finding.RuleDuplicateEnv, Severity: finding.Warning,
		Summary: "An environment variable is set twice",
		Help:    "The later value hides the earlier, and kubectl apply may drop one of them.",
		Example: container + "    env:\n    - {name: MODE, value: fast}\n    - {name: MODE, value: safe}\n",
	}
	DuplicatePort = &Rule{
		ID: finding.RuleDuplicatePort, Severity: finding.Warning,
		Summary: "A pod declares one port, or one port name, twice",
		Help:    "Only one container can listen on it, and a Service finds only the first of that name.",
		Example: container + "    ports: [{containerPort: 80}, {containerPort: 80}]\n",
	}
	SuspiciousQuantity = &Rule{
		ID: finding.RuleSuspiciousQuantity, Severity: finding.Warning,
		Summary: "The quantity is legal but almost surely a slip",
		Help:    "m means a thousandth, so 512m of memory is half a byte. Mi on a CPU means a million cores.",
		Example: container + "    resources: {limits: {memory: 512m}}\n",
	}
	SuspiciousValue = &Rule{
		ID: finding.RuleSuspiciousValue, Severity: finding.Warning,
		Summary: "The value is legal but unlikely to do what was meant",
		Help:    "The finding says what happens instead.",
		Example: container + "  imagePullSecrets: [{name: \"\"}]\n",
	}
	IgnoredField = &Rule{
		ID: finding.RuleIgnoredField, Severity: finding.Warning,
		Summary: "The field has no effect here",
		Help:    "Another setting of the object makes the server ignore it.",
		Example: service + "  type: ExternalName\n  externalName: db.example.com\n  externalIPs: [192.0.2.1]\n",
	}
)
