package rule

import "github.com/kubelore/kubelore/finding"

// Rules about the releases of operators.
var (
	OperatorUnsupported = &Rule{
		ID: finding.RuleOperatorUnsupported, Severity: finding.Warning, Cause: finding.Unsupported,
		Summary: "An operator's project does not list this release of Kubernetes for the release that you run",
		Help: "It is an error below a minimum that the operator requires. It is judged only where the targets are named, " +
			"as with -k 1.34. kubelore specs list OPERATOR shows the ranges.",
		Example: "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: karpenter}\nspec:\n  selector: {matchLabels: {app: karpenter}}\n" +
			"  template:\n    metadata: {labels: {app: karpenter}}\n    spec:\n      containers: [{name: controller, image: \"karpenter/controller:0.37.0\"}]\n",
	}
	OperatorChange = &Rule{
		ID: finding.RuleOperatorChange, Severity: finding.Error, Cause: finding.NewBehavior,
		Summary: "A later release of an operator treats the object differently, though its CRD still accepts it",
		Help: "Only kubelore upgrade reports this. It is a warning where the object keeps working. " +
			"The example is checked on the way from strimzi@0.45 to strimzi@0.46.",
		Example: "apiVersion: kafka.strimzi.io/v1beta2\nkind: Kafka\nmetadata: {name: events}\nspec:\n  kafka:\n" +
			"    listeners: [{name: plain, port: 9092, type: internal, tls: false}]\n  zookeeper: {replicas: 3, storage: {type: ephemeral}}\n",
	}
)
