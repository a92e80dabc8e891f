package shape

import (
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// deprecated warns of a field whose description says that it is.
func (w *walker) deprecated(n *tree.Node, f *field, kept finding.Releases) {
	owner := shortName(f.owner)
	if saysNothing(n) || (n.Kind == tree.String && n.Text == "") || strings.HasPrefix(f.owner, "meta.") ||
		owner == "Volume" || owner == "PersistentVolumeSpec" { // Volume types have a rule of their own.
		return
	}
	advice := successor(owner + "." + f.name)
	if advice == "-" || (f.name == "serviceAccount" && n.Parent.Get("serviceAccountName").Str() == n.Text) {
		return // The server itself writes both of these.
	}
	fault := w.j.At(n, kept&f.deprecated).Report(rule.DeprecatedField, "is deprecated")
	if fault != nil && advice != "" {
		fault.Message += "; " + advice
	}
}

// successor says what to do instead, or "-" for a field that generators write as a matter of course.
func successor(field string) string {
	switch field {
	case "PodSpec.serviceAccount":
		return "use serviceAccountName"
	case "ServiceSpec.loadBalancerIP":
		return "use your load balancer's own annotation"
	case "LifecycleHandler.tcpSocket":
		return "it never runs; use exec, httpGet or sleep"
	case "DeploymentSpec.rollbackTo":
		return "use kubectl rollout undo"
	case "CustomResourceDefinitionSpec.version":
		return "use versions"
	case "CustomResourceDefinitionSpec.preserveUnknownFields":
		return "-"
	case "NodeSpec.externalID", "NodeSpec.configSource", "DaemonSetSpec.templateGeneration":
		return "remove it"
	}
	return ""
}
