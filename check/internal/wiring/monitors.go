package wiring

import (
	"bytes"
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/object/link"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

const monitoring = "monitoring.coreos.com"

// scraped is a Service, or a workload's Pods, as a monitor sees it.
type scraped struct {
	*Member
	labels labels.Set
	ports  []string
	isOpen bool // it may come to have other ports or labels
}

func (s *Scope) checkMonitors() {
	if monitors := s.byKind[link.Kind{Group: monitoring, Name: "ServiceMonitor"}]; len(monitors) > 0 {
		s.checkMonitorsOf(monitors, "endpoints", "Service", s.services())
	}
	if monitors := s.byKind[link.Kind{Group: monitoring, Name: "PodMonitor"}]; len(monitors) > 0 {
		s.checkMonitorsOf(monitors, "podMetricsEndpoints", "Pod", s.pods())
	}
}

func labelsIn(n *tree.Node) labels.Set {
	set := labels.Set{}
	for _, entry := range n.Entries() {
		set[entry.Key] = entry.Text
	}
	return set
}

func portNames(ports *tree.Node) (names []string) {
	for _, port := range ports.List() {
		if name := port.Get("name").Str(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (s *Scope) services() (all []scraped) {
	for _, m := range s.byKind[link.Kind{Name: "Service"}] {
		all = append(all, scraped{m, labelsIn(m.Root().At("metadata", "labels")), portNames(m.Spec("ports")), !m.IsWhole || m.HasUnknowns})
	}
	return all
}

func (s *Scope) pods() (all []scraped) {
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Job", "CronJob", "Pod"} {
		for _, m := range s.byKind[link.Kind{Name: kind}] {
			template := link.PodTemplate(m.Root(), kind)
			pods := scraped{Member: m, labels: labelsIn(template.At("metadata", "labels"))}
			pods.isOpen = !m.IsWhole || m.HasUnknowns || template == nil || bytes.Contains(m.Text(), []byte("inject"))
			for _, container := range slices.Concat(template.At("spec", "containers").List(), template.At("spec", "initContainers").List()) {
				pods.ports = append(pods.ports, portNames(container.Get("ports"))...)
			}
			all = append(all, pods)
		}
	}
	return all
}

// selectorIn returns nil for a selector that is not valid, or not known.
func selectorIn(n *tree.Node) labels.Selector {
	var written metav1.LabelSelector
	if n == nil || json.Unmarshal(n.JSON(), &written) != nil {
		return nil
	}
	selector, err := metav1.LabelSelectorAsSelector(&written)
	if err != nil {
		return nil
	}
	return selector
}

func (s *Scope) checkMonitorsOf(monitors []*Member, endpoints, what string, all []scraped) {
	byLabel := map[[2]string][]scraped{}
	for _, target := range all {
		for key, value := range target.labels {
			byLabel[[2]string{key, value}] = append(byLabel[[2]string{key, value}], target)
		}
	}
	for _, m := range monitors {
		selector, candidates := selectorIn(m.Spec("selector")), all
		for _, label := range m.Spec("selector", "matchLabels").Entries() {
			if with := byLabel[[2]string{label.Key, label.Text}]; len(with) < len(candidates) {
				candidates = with
			}
		}
		if selector == nil || selector.Empty() || !m.IsWhole || len(candidates) > mostAlike {
			continue
		}
		var selected, elsewhere []scraped
		for _, target := range candidates {
			if selector.Matches(target.labels) && watches(m, target.Member) {
				selected = append(selected, target)
			} else if selector.Matches(target.labels) {
				elsewhere = append(elsewhere, target)
			}
		}
		if len(selected) > 0 {
			s.checkPorts(m, m.Spec(endpoints), selected)
		} else if len(all) <= mostAlike || len(elsewhere) > 0 {
			s.reportNothingSelected(m, what, selector, elsewhere, all)
		}
	}
}

func watches(monitor, target *Member) bool {
	names := monitor.Spec("namespaceSelector", "matchNames").Strings()
	if len(names) == 0 {
		names = []string{monitor.namespace}
	}
	return monitor.Spec("namespaceSelector", "any").True() || slices.ContainsFunc(names, target.mayBeIn)
}

// isBeside reports whether a target is deployed together with a monitor, so that it is surely the one that is meant.
func isBeside(monitor *Member, target scraped) bool {
	return target.In == monitor.In || target.In.Parent == monitor.In || target.In.Deployer == "" && monitor.In.Deployer == ""
}

func (s *Scope) checkPorts(m *Member, endpoints *tree.Node, selected []scraped) {
	i := slices.IndexFunc(selected, func(target scraped) bool { return isBeside(m, target) && !m.In.HasGaps })
	if i < 0 && (s.hasGaps || s.IsPartial) {
		return
	}
	target := selected[max(i, 0)]
	for k := range endpoints.List() {
		port := endpoints.Items[k].Get("port")
		mayHave := func(target scraped) bool { return target.isOpen || slices.Contains(target.ports, port.Str()) }
		if port.Str() != "" && !object.IsUnknown(port.Text) && !slices.ContainsFunc(selected, mayHave) {
			p := s.report(m, port, rule.BrokenReference, "is %q, and %s has no port of that name", port.Text, target.Member)
			p.Help = "Nothing is scraped there."
			p.suggest(suggest.Closest(port.Text, target.ports))
		}
	}
}

// reportNothingSelected needs a target beside the monitor that only its namespace, a typo or a mix-up of labels keeps out.
func (s *Scope) reportNothingSelected(m *Member, what string, selector labels.Selector, elsewhere, all []scraped) {
	if m.In.HasGaps || m.HasUnknowns {
		return
	}
	if i := slices.IndexFunc(elsewhere, func(target scraped) bool { return isBeside(m, target) }); i >= 0 {
		p := s.report(m, m.Spec("selector"), rule.BrokenReference, "selects no %s in the namespaces that it watches; %s is in %s", what, elsewhere[i].Member, elsewhere[i].namespace)
		p.Help = "Add that namespace to namespaceSelector.matchNames."
		return
	}
	for _, target := range all {
		if !isBeside(m, target) || !watches(m, target.Member) || target.isOpen {
			continue
		}
		if target.Kind == "Service" && selector.Matches(labelsIn(target.Spec("selector"))) {
			p := s.report(m, m.Spec("selector"), rule.BrokenReference, "selects no Service here; %s has those labels only in its own selector", target.Member)
			p.Help = "A ServiceMonitor goes by the labels in a Service's metadata."
			return
		}
		for i, label := range m.Spec("selector", "matchLabels").Entries() {
			has := target.labels[label.Key]
			if suggest.IsSlipInName(label.Text, has) {
				n := &m.Spec("selector", "matchLabels").Items[i]
				s.report(m, n, rule.BrokenReference, "is %q, which selects no %s here", label.Text, what).suggest(has)
				return
			}
		}
	}
}
