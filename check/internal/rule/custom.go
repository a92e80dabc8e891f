package rule

import "github.com/kubelore/kubelore/finding"

// Rules about CRDs and custom resources.
var (
	InvalidCRD = &Rule{
		ID: finding.RuleInvalidCRD, Severity: finding.Error, Effect: Rejects,
		Summary: "The server would refuse the CustomResourceDefinition",
		Help:    "Its names must agree, its schema must be structural, and its defaults and CEL rules must be valid.",
		Example: widgets + "            default: large\n",
	}
	DuplicateCRD = &Rule{
		ID: finding.RuleDuplicateCRD, Severity: finding.Warning,
		Summary: "The input defines one custom resource twice, differently",
		Help:    "The last definition that the targets accept is the one used.",
		Example: widgets + "---\n" + widgets + "            maximum: 10\n",
	}
	StalePin = &Rule{
		ID: finding.RuleStalePin, Severity: finding.Warning,
		Summary: "A pin disagrees with the release of an operator that the input deploys",
		Help: "The deployed release judges the custom resources, and so does a pin to a newer one. " +
			"The example is checked with --crds keda@2.14.",
		Example: "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: keda-operator}\nspec:\n  selector: {matchLabels: {app: keda}}\n" +
			"  template:\n    metadata: {labels: {app: keda}}\n    spec:\n      containers: [{name: keda, image: \"kedacore/keda:2.17.0\"}]\n",
	}
	CustomSchema = &Rule{
		ID: finding.RuleCustomSchema, Severity: finding.Error, Effect: Rejects,
		Summary: "A value breaks a constraint in its CRD's schema",
		Help:    "Bounds, patterns, formats, alternatives and list types are checked after pruning and defaulting, as on a server.",
		Example: widgets + "            maximum: 10\n" + widget,
	}
	CustomRule = &Rule{
		ID: finding.RuleCustomRule, Severity: finding.Error, Effect: Rejects,
		Summary: "A custom resource fails one of its CRD's CEL rules",
		Help:    "The message is the CRD's own. For a built-in operator it is the constraint that the catalog has in the rule's place.",
		Example: widgets + "            x-kubernetes-validations:\n            - {rule: self % 5 == 0, message: must be a multiple of five}\n" + widget,
	}
	OperatorRule = &Rule{
		ID: finding.RuleOperatorRule, Severity: finding.Error, Effect: Rejects,
		Summary: "The operator refuses a custom resource that its CRD takes",
		Help:    "It is an error where a webhook refuses the object, and a warning where the object is stored and then does not work as meant.",
		Example: "apiVersion: cert-manager.io/v1\nkind: Certificate\nmetadata: {name: web}\nspec:\n  secretName: web\n  issuerRef: {name: ca}\n  dnsNames: [example.com]\n  duration: 30m\n",
	}
	RuleNotRun = &Rule{
		ID: finding.RuleRuleNotRun, Severity: finding.Note,
		Summary: "CEL rules or admission policies were not run, for lack of what they need",
		Help:    "Rules that use oldSelf apply to updates, which --against judges. A policy may need the requesting user, or parameters from elsewhere.",
		Example: widgets + "            x-kubernetes-validations:\n            - rule: self >= oldSelf\n" + widget,
	}
)
