package migrate

import (
	"strings"

	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/edit"
)

func autoscaler(m *migration) {
	if m.old.APIVersion != "autoscaling/v2beta1" {
		return
	}
	if m.root.Get("metadata", "annotations", "autoscaling.alpha.kubernetes.io/behavior") != nil {
		m.stop("Its scaling behaviour is held in the annotation autoscaling.alpha.kubernetes.io/behavior, which %s ignores. Write it as spec.behavior.", m.new.APIVersion)
	}
	for _, metric := range m.root.Get("spec", "metrics").Items() {
		for _, source := range metric.Items() {
			metricSource(m, source, "target")
		}
	}
	for _, metric := range m.root.Get("status", "currentMetrics").Items() {
		for _, source := range metric.Items() {
			metricSource(m, source, "current")
		}
	}
}

// metricSource regroups one metric of the spec, whose amounts go under target, or of the status, under current.
func metricSource(m *migration, source *edit.Value, group string) {
	if source.Key() == "object" {
		m.rename(source, "target", "describedObject")
	}
	if first := firstOf(source, "metricName", "selector", "metricSelector"); first != "" {
		metric := source.PutBefore(first, "metric", edit.Map())
		metric.Put("name", source.Take("metricName"))
		metric.Put("selector", source.Take(firstOf(source, "selector", "metricSelector")))
		m.did("a metric's name and selector move under metric")
	}
	// Where several are set, the first of these decided.
	amounts := []struct{ old, key, kind string }{
		{group + "AverageUtilization", "averageUtilization", "Utilization"},
		{"averageValue", "averageValue", "AverageValue"},
		{group + "Value", "value", "Value"},
		{group + "AverageValue", "averageValue", "AverageValue"},
	}
	var moved *edit.Value
	for _, amount := range amounts {
		if source.Get(amount.old).Exists() {
			if moved == nil {
				moved = source.PutBefore(amount.old, group, edit.Map())
				if group == "target" {
					moved.Put("type", edit.String(amount.kind))
				}
			}
			moved.Put(amount.key, source.Take(amount.old))
			m.did("%s becomes %s.%s", amount.old, group, amount.key)
		}
		source.Take(amount.old) // A null.
	}
}

// scaleTarget follows a workload to its new API, without which the autoscaler may not find it.
func scaleTarget(m *migration) {
	ref := m.root.Get("spec", "scaleTargetRef")
	old := catalog.Embedded().API(ref.Get("apiVersion").Str(), ref.Get("kind").Str())
	if m.old.Kind != "HorizontalPodAutoscaler" || old == nil ||
		old.On.Has(m.To) || !strings.Contains(old.APIVersion, "beta") {
		return
	}
	if next, _ := Successor(old, m.To); next != nil {
		ref.Get("apiVersion").SetString(next.APIVersion)
		m.did("scaleTargetRef names %s in place of %s", next.APIVersion, old.APIVersion)
	}
}
