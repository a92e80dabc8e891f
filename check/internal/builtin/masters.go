package builtin

import (
	"slices"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// The old and the new name of the label, and of the taint, that kubeadm puts on the nodes of the control plane.
const (
	masterRole       = "node-role.kubernetes.io/master"
	controlPlaneRole = "node-role.kubernetes.io/control-plane"
)

// needsLabel reports whether a pod can run only on nodes that have one of some labels.
func needsLabel(spec *tree.Node, keys ...string) bool {
	demands := func(e tree.Node) bool {
		operator := e.Get("operator").Str()
		return slices.Contains(keys, e.Get("key").Str()) && (operator == "In" || operator == "Exists")
	}
	terms := spec.At("affinity", "nodeAffinity", requiredTerms, "nodeSelectorTerms").List()
	hasOtherWay := slices.ContainsFunc(terms, func(term tree.Node) bool {
		return !slices.ContainsFunc(term.Get("matchExpressions").List(), demands)
	})
	return (len(terms) > 0 && !hasOtherWay) ||
		slices.ContainsFunc(keys, func(key string) bool { return spec.At("nodeSelector", key) != nil })
}

// masterLabel says, of a warning about the old label, whether the pod cannot do without it.
func masterLabel(f *judge.Fault) {
	if f == nil {
		return
	}
	for n := f.Node; n != nil && n.Key != preferredTerms; n = n.Parent {
		if (n.Key == "nodeSelector" || n.Key == "affinity") && needsLabel(n.Parent, masterRole) {
			f.Explain("kubeadm takes it off the nodes in %s, and these pods then stay Pending.", since.MasterRoleGone)
			f.EndsIn(since.MasterRoleGone)
		}
	}
}

// masterTaint finds a pod that tolerates the old taint, and not the new.
func masterTaint(list value) {
	var old value
	for v := range list.Items() {
		switch key, effect := v.Get("key").Str(), v.Get("effect").Str(); {
		case effect != "" && effect != "NoSchedule":
		case key == "" || key == controlPlaneRole:
			return
		case key == masterRole:
			old = v.Get("key")
		}
	}
	if !old.Set() {
		return
	}
	f := old.From(since.MasterRoleGone).ReportSentence(rule.DeprecatedLabel,
		"the taint %s gives way to %s in %s; tolerate that too", masterRole, controlPlaneRole, since.MasterRoleGone)
	if needsLabel(list.Node().Parent, masterRole, controlPlaneRole) {
		f.Explain("Where kubeadm sets it, these pods stay Pending.")
		f.EndsIn(since.MasterRoleGone)
	} else {
		f.Explain("Where kubeadm sets it, these pods no longer run on the control plane.")
	}
}
