package rule

import "github.com/kubelore/kubelore/finding"

// Rules about changing what is deployed, and about how an object is applied. They leave alone the releases that accept
// it, which are those of a create.
var (
	ImmutableField = &Rule{
		ID: finding.RuleImmutableField, Severity: finding.Error,
		Summary: "An update changes what may not change",
		Help:    "It needs --against. Values are compared after defaults and by meaning, and the finding names the way out.",
		Example: deployed + claim + "  storageClassName: slow\n  resources: {requests: {storage: 1Gi}}\n" +
			now + claim + "  storageClassName: fast\n  resources: {requests: {storage: 1024Mi}}\n",
	}
	InvalidUpdate = &Rule{
		ID: finding.RuleInvalidUpdate, Severity: finding.Error,
		Summary: "The server refuses this change of a field that can change",
		Help:    "It needs --against. A claim can only grow, for one, and a CRD's rules may compare with oldSelf.",
		Example: deployed + claim + "  resources: {requests: {storage: 10Gi}}\n" +
			now + claim + "  resources: {requests: {storage: 5Gi}}\n",
	}
	ApplyRefused = &Rule{
		ID: finding.RuleApplyRefused, Severity: finding.Error,
		Summary: "One way of applying refuses what a create takes",
		Help:    "It is only a warning while the way is not known, from --apply or from Flux or Argo CD.",
		Example: "apiVersion: v1\nkind: ConfigMap\nmetadata: {generateName: settings-}\n",
	}
	ObjectRemoved = &Rule{
		ID: finding.RuleObjectRemoved, Severity: finding.Warning,
		Summary: "An object that holds data is gone from the input",
		Help:    "It needs --against. A tool that prunes will delete the Namespace, claim, volume or CRD, and all in it.",
		Example: deployed + claim + "  resources: {requests: {storage: 10Gi}}\n" + now + configMap,
	}
)

// An example that needs --against has both sides.
const (
	deployed = "# What is deployed:\n"
	now      = "---\n# What is checked against it:\n"
	claim    = "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}\nspec:\n  accessModes: [ReadWriteOnce]\n"
)
