package live

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	deployed "github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// nodes is what bears on the upgrade of a cluster's nodes: their kubelets, and the budgets that a drain must respect.
type nodes struct {
	kubelets []kubelet
	budgets  []budget
}

type kubelet struct {
	node    string
	release finding.Release
}

// budget is as much of a PodDisruptionBudget as tells whether it allows an eviction.
type budget struct {
	object
	Spec   struct{ MinAvailable, MaxUnavailable *intstr.IntOrString }
	Status struct{ ObservedGeneration, ExpectedPods, DesiredHealthy, DisruptionsAllowed int }
}

// add takes in a listed object of any kind. One that does not decode has been reported by the survey.
func (n *nodes) add(kind string, text []byte) {
	switch kind {
	case "Node":
		var node struct {
			object
			Status struct {
				NodeInfo struct{ KubeletVersion string }
			}
		}
		_ = json.Unmarshal(text, &node)
		if release, err := finding.ParseRelease(node.Status.NodeInfo.KubeletVersion); err == nil {
			n.kubelets = append(n.kubelets, kubelet{node.Metadata.Name, release})
		}
	case "PodDisruptionBudget":
		var b budget
		if json.Unmarshal(text, &b) == nil {
			n.budgets = append(n.budgets, b)
		}
	}
}

// oldestKubelet is 0 if there is no node.
func (n *nodes) oldestKubelet() (oldest finding.Release) {
	for _, k := range n.kubelets {
		if oldest == 0 || k.release < oldest {
			oldest = k.release
		}
	}
	return oldest
}

func (n *nodes) obstacles(route upgrade.Route) (all []upgrade.Obstacle) {
	add := func(ref finding.Ref, plural, change string, at finding.Release, fault deployed.Fault) {
		fault.Rule, fault.Releases, fault.Of = finding.RuleCannotWork, finding.Span(at, route.To), &deployed.Object{Ref: ref}
		fault.Place.File = "cluster:" + path.Join(ref.Namespace, plural, ref.Name)
		all = append(all, upgrade.Obstacle{Fault: fault, At: finding.Step{Release: at}, Change: change})
	}
	if route.From == route.To {
		return nil
	}
	// A kubelet that is level with the control plane only needs the step that the plan gives it.
	for _, k := range n.kubelets {
		if limit := since.NewestServerFor(k.release); k.release < route.From && limit < route.To {
			add(finding.Ref{APIVersion: "v1", Kind: "Node", Name: k.node}, "nodes", finding.ChangeKubeletSkew, max(limit, route.From)+1, deployed.Fault{
				Severity: finding.Error, Help: "Upgrade the node first.",
				Message: fmt.Sprintf("a kubelet of %s is behind the control plane, and works with an API server up to %s", k.release, limit),
			})
		}
	}
	for _, b := range n.budgets {
		if fault, isFaulty := b.fault(); isFaulty {
			ref := finding.Ref{APIVersion: "policy/v1", Kind: "PodDisruptionBudget", Namespace: b.Metadata.Namespace, Name: b.Metadata.Name}
			add(ref, "poddisruptionbudgets", finding.ChangeNoDrain, route.From+1, fault)
		}
	}
	return all
}

// fault is an error if the budget never allows an eviction, unless an operator owns it, which moves its pods by itself.
func (b budget) fault() (fault deployed.Fault, isFaulty bool) {
	isOneOf := func(v *intstr.IntOrString, texts ...string) bool {
		return v != nil && slices.Contains(texts, v.String())
	}
	isStrict := isOneOf(b.Spec.MaxUnavailable, "0", "0%") || isOneOf(b.Spec.MinAvailable, "100%")
	if status := b.Status; status.ObservedGeneration != 0 || status.ExpectedPods != 0 {
		if status.ExpectedPods == 0 || status.DisruptionsAllowed > 0 {
			return fault, false
		}
		if isStrict = isStrict || status.DesiredHealthy >= status.ExpectedPods; !isStrict {
			return deployed.Fault{
				Message: "the budget allows no eviction at present, as too few of its pods are healthy", Help: "A drain waits until they are.",
			}, true
		}
	}
	fault.Message = "the budget allows no eviction, so a node with one of its pods cannot be drained"
	fault.Severity, fault.Help = finding.Error, "Run more replicas, or let the budget allow one pod to be unavailable."
	if len(b.Metadata.OwnerReferences) > 0 {
		fault.Severity, fault.Help = finding.Warning, "An operator owns the budget, and may move the pods by itself once their node is cordoned."
	}
	return fault, isStrict
}
