package wiring

import (
	"cmp"
	"slices"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/object/link"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// share is a metric that is a percentage of what containers request.
type share struct {
	node                *tree.Node
	resource, container string // the container is "" for all
}

// checkScalers finds an autoscaler on utilization whose Pods request nothing.
func (s *Scope) checkScalers() {
	hasDefaults := map[string]bool{}
	for _, m := range s.byKind[link.Kind{Name: "LimitRange"}] {
		hasDefaults[m.namespace] = true
	}
	for _, m := range slices.Concat(s.byKind[link.Kind{Name: "HorizontalPodAutoscaler"}], s.byKind[link.Kind{Group: "keda.sh", Name: "ScaledObject"}]) {
		if hasDefaults[m.namespace] || hasDefaults[""] || m.namespace == "" && len(hasDefaults) > 0 || !m.IsWhole {
			continue
		}
		for _, l := range m.links() {
			if target := s.target(m, l); target != nil && target.IsWhole {
				s.checkRequests(m, target)
			}
		}
	}
}

func (s *Scope) checkRequests(scaler, target *Member) {
	pod := link.PodTemplate(target.Root(), target.Kind).Get("spec")
	for _, metric := range sharesOf(scaler) {
		requests := func(n *tree.Node) bool { // A limit is also the default of the request.
			return cmp.Or(n.At("resources", "requests", metric.resource), n.At("resources", "limits", metric.resource)) != nil
		}
		containers := pod.Get("containers").List()
		i := slices.IndexFunc(containers, func(c tree.Node) bool {
			return cmp.Or(metric.container, c.Get("name").Str()) == c.Get("name").Str() && !requests(&c)
		})
		if i >= 0 && !requests(pod) {
			p := s.report(scaler, metric.node, rule.CannotWork, "is a share of the %s request, and the container %s of %s has none",
				metric.resource, containers[i].Get("name").Str(), target)
			p.Help = "The autoscaler cannot compute it, unless a LimitRange adds a request."
			return
		}
	}
}

func sharesOf(scaler *Member) (shares []share) {
	if n := scaler.Spec("targetCPUUtilizationPercentage"); n != nil {
		return []share{{n, "cpu", ""}}
	}
	for _, metric := range scaler.Spec("metrics").List() {
		source := cmp.Or(metric.Get("resource"), metric.Get("containerResource"))
		if n := cmp.Or(source.At("target", "averageUtilization"), source.Get("targetAverageUtilization")); n != nil {
			shares = append(shares, share{n, source.Get("name").Str(), source.Get("container").Str()})
		}
	}
	for _, trigger := range scaler.Spec("triggers").List() {
		resource := trigger.Get("type").Str()
		if n := trigger.Get("metricType"); n.Str() == "Utilization" && (resource == "cpu" || resource == "memory") {
			shares = append(shares, share{n, resource, trigger.At("metadata", "containerName").Str()})
		}
	}
	return shares
}
