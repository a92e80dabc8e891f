package rule

import "github.com/kubelore/kubelore/finding"

// Rules about which fields are there.
var (
	UnknownField = &Rule{
		ID: finding.RuleUnknownField, Severity: finding.Error, Effect: Rejects,
		Summary: "No release has this field here",
		Help:    "Field names are case-sensitive. A field may also be indented under the wrong parent.",
		Example: container + "    imagePulPolicy: Always\n",
	}
	FieldTooNew = &Rule{
		ID: finding.RuleFieldTooNew, Severity: finding.Error, Effect: Rejects, Cause: finding.FieldTooNew, Release: 27,
		Summary: "The field arrived in a later release",
		Help:    "Remove it, or upgrade the cluster first.",
		Example: container + "  initContainers:\n  - {name: proxy, image: proxy:1, restartPolicy: Always}\n",
	}
	FieldRemoved = &Rule{
		ID: finding.RuleFieldRemoved, Severity: finding.Error, Effect: Rejects, Cause: finding.FieldRemoved, Release: 22,
		Summary: "The field was removed",
		Help:    "Remove it from the manifest.",
		Example: service + "  ports: [{port: 80}]\n  topologyKeys: [\"*\"]\n",
	}
	FieldDropped = &Rule{
		ID: finding.RuleFieldDropped, Severity: finding.Error, Effect: Drops, Cause: finding.FieldDropped, Release: 28,
		Summary: "The server takes the object and silently throws the field away",
		Help:    "Most often its feature gate is off. Describe a cluster that has it on with --feature-gates.",
		Example: container + "  initContainers:\n  - {name: proxy, image: proxy:1, restartPolicy: Always}\n",
	}
	ValueTooNew = &Rule{
		ID: finding.RuleValueTooNew, Severity: finding.Error, Effect: Rejects, Cause: finding.TooNew, Release: 29,
		Summary: "The value needs a later release or a feature gate",
		Help:    "The field exists, but these releases do not take this value in it.",
		Example: container + "    env: [{name: \"app:mode\", value: fast}]\n",
	}
	GateUnknown = &Rule{
		ID: finding.RuleGateUnknown, Severity: finding.Warning, Release: 37,
		Summary: "Whether the feature gate is on in this release is not known",
		Help:    "The release was built from Go types, which do not say. Set the gate with --feature-gates to settle it.",
		Example: container + "    lifecycle: {stopSignal: SIGQUIT}\n  os: {name: linux}\n",
	}
	WrongType = &Rule{
		ID: finding.RuleWrongType, Severity: finding.Error, Effect: Rejects,
		Summary: "The value has the wrong type",
		Help:    "YAML reads unquoted on, no, 1.0 and 0755 as booleans and numbers. Quote them where a string is wanted.",
		Example: container + "    env: [{name: DEBUG, value: on}]\n",
	}
	MissingField = &Rule{
		ID: finding.RuleMissingField, Severity: finding.Error, Effect: Rejects,
		Summary: "A required field is missing or empty",
		Help:    "Required means that the server refuses the object without it, after applying its defaults.",
		Example: pod + "  containers: [{name: web}]\n",
	}
	InvalidEnum = &Rule{
		ID: finding.RuleInvalidEnum, Severity: finding.Error, Effect: Rejects,
		Summary: "The value is not one of those allowed",
		Help:    "Values are case-sensitive.",
		Example: container + "    imagePullPolicy: always\n",
	}
	ConflictingFields = &Rule{
		ID: finding.RuleConflictingFields, Severity: finding.Error, Effect: Rejects,
		Summary: "The field is not allowed together with another, or in this place",
		Help:    "The finding names the other field or setting.",
		Example: service + "  type: ClusterIP\n  ports: [{port: 80, nodePort: 30080}]\n",
	}
	DuplicateEntry = &Rule{
		ID: finding.RuleDuplicateEntry, Severity: finding.Error, Effect: Rejects,
		Summary: "A list repeats a name or value that must be unique",
		Help:    "Rename or remove one of the two.",
		Example: container + "  - name: web\n    image: web:2\n",
	}
)
