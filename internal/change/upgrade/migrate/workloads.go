package migrate

import (
	"math"

	"github.com/kubelore/kubelore/internal/yaml/edit"
)

func workload(m *migration) {
	spec := m.root.Get("spec")
	if spec.Take("templateGeneration") != nil {
		m.did("remove templateGeneration, which the server now counts by itself")
	}
	if spec.Get("rollbackTo").Exists() {
		m.stop("rollbackTo asks for a rollback, which %s cannot. Run kubectl rollout undo if it is still wanted, remove the field, and run again.", m.new.APIVersion)
	}
	spec.Take("rollbackTo")
	if m.old.APIVersion == "apps/v1beta2" || m.Partial || !spec.Exists() {
		return // That version has the defaults of apps/v1.
	}
	selectByTemplate(m, spec)
	switch {
	case m.old.Kind == "DaemonSet" || m.old.Kind == "StatefulSet":
		m.keepDefault(mapAt(spec, "template", "updateStrategy"), "", "type", edit.String("OnDelete"),
			"updateStrategy.type: OnDelete")
	case m.old.Kind != "Deployment":
	case m.old.APIVersion == "apps/v1beta1":
		m.keepDefault(spec, "template", "revisionHistoryLimit", edit.Int(2), "revisionHistoryLimit: 2")
	default:
		m.keepDefault(spec, "template", "progressDeadlineSeconds", edit.Int(math.MaxInt32),
			"progressDeadlineSeconds: 2147483647 (no deadline)")
		m.keepDefault(spec, "template", "revisionHistoryLimit", edit.Int(math.MaxInt32),
			"revisionHistoryLimit: 2147483647 (keep all)")
		if spec.Get("strategy", "type").Str() != "Recreate" {
			rolling := mapAt(mapAt(spec, "template", "strategy"), "", "rollingUpdate")
			m.keepDefault(rolling, "", "maxSurge", edit.Int(1), "maxSurge: 1")
			m.keepDefault(rolling, "", "maxUnavailable", edit.Int(1), "maxUnavailable: 1")
		}
	}
}

// selectByTemplate writes out the two things that the old versions copied from the template's labels.
func selectByTemplate(m *migration, spec *edit.Value) {
	labels, metadata := spec.Get("template", "metadata", "labels"), m.root.Get("metadata")
	if len(labels.Items()) == 0 {
		if !spec.Get("selector").Exists() {
			m.stop("%s needs a selector, and the template has no labels to make one from. Decide which labels mark its pods.", m.new.APIVersion)
		}
		return
	}
	if !spec.Get("selector").Exists() {
		spec.PutBefore("template", "selector", edit.Map()).Put("matchLabels", labels.Copy())
		m.did("add the selector that was taken from the template's labels")
	}
	if metadata.Exists() && len(metadata.Get("labels").Items()) == 0 {
		own := mapAt(metadata, "", "labels")
		for _, label := range labels.Items() {
			own.Put(label.Key(), label.Copy())
		}
		m.did("write out the labels that were taken from the template")
	}
}
