package migrate

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/since"
	"github.com/kubelore/kubelore/internal/yaml/edit"
)

// fieldFix replaces one deprecated field, label or annotation.
type fieldFix struct {
	rule       string // that reports it, if any does
	deprecated finding.Release
	works      finding.Release // the new form takes effect
	ignored    finding.Release // the old form no longer does
	refused    finding.Release // the old form is an error
	apply      func(*migration)
}

func fieldFixes() []fieldFix {
	const field, label, annotation = "deprecated-field", "deprecated-label", "deprecated-annotation"
	return []fieldFix{
		{apply: scaleTarget},
		{rule: field, apply: serviceAccount},
		{
			rule: field, apply: scheduleZone,
			deprecated: since.ScheduleZoneParsed, works: since.TimeZoneField, refused: since.ScheduleZoneRefused,
		},
		{rule: field, deprecated: since.PreferCloseDeprecated, works: since.PreferSameZone, apply: preferClose},
		{
			rule: label, deprecated: since.BetaPlatformLabelsDeprecated,
			works: since.BetaPlatformLabelsDeprecated,
			apply: nodeLabels(
				"beta.kubernetes.io/os", "kubernetes.io/os",
				"beta.kubernetes.io/arch", "kubernetes.io/arch"),
		},
		{
			rule: label, deprecated: since.BetaCloudLabelsDeprecated,
			works: since.BetaCloudLabelsDeprecated,
			apply: nodeLabels(
				"beta.kubernetes.io/instance-type", "node.kubernetes.io/instance-type",
				"failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region",
				"failure-domain.beta.kubernetes.io/zone", "topology.kubernetes.io/zone"),
		},
		{rule: annotation, apply: storageAnnotations},
		{
			rule: annotation, apply: unreadyEndpoints,
			deprecated: since.UnreadyAnnotationDeprecated, ignored: since.UnreadyAnnotationIgnored,
		},
		{rule: annotation, deprecated: since.IngressClassAnnotationDeprecated, apply: ingressClass},
		{
			rule: annotation, apply: seccomp,
			deprecated: since.SeccompAnnotationDeprecated, works: since.SeccompAnnotationDeprecated,
			ignored: since.SeccompAnnotationIgnored,
		},
		{rule: annotation, deprecated: since.TopologyMode, works: since.TopologyMode, apply: topologyHints},
		{
			rule: annotation, apply: appArmor,
			deprecated: since.AppArmorAnnotationDeprecated, works: since.AppArmorAnnotationDeprecated,
		},
	}
}

// run makes the change unless it would alter what the object does today, or break it today for no need.
func (f fieldFix) run(m *migration) {
	before := len(m.Changes)
	f.apply(m)
	if len(m.Changes) == before {
		return
	}
	change, ends := strings.Join(m.Changes[before:], "; "), max(f.ignored, f.refused)
	switch {
	case f.ignored != 0 && f.ignored <= m.From:
		m.stop("Not done: %s. The old form has had no effect since %s, so decide whether you want it back.",
			change, f.ignored)
	case f.works > m.From && (ends == 0 || ends > m.To):
		m.stop("Not done yet: %s. The old form still works on %s and the new one needs %s, so run again from there.",
			change, m.To, f.works)
	}
	m.Works &= catalog.From(f.works)
	if ends != 0 {
		m.Worked &^= catalog.From(ends)
	}
}

// pod is the object's pod or pod template, if it has one.
func (m *migration) pod() *edit.Value {
	switch m.old.Kind {
	case "Pod":
		return m.root
	case "PodTemplate":
		return m.root.Get("template")
	case "CronJob":
		return m.root.Get("spec", "jobTemplate", "spec", "template")
	}
	return m.root.Get("spec", "template")
}

func serviceAccount(m *migration) {
	if spec := m.pod().Get("spec"); spec.Get("serviceAccount").Str() != "" && spec.Get("serviceAccountName") == nil {
		m.rename(spec, "serviceAccount", "serviceAccountName")
	}
}

func scheduleZone(m *migration) {
	spec := m.root.Get("spec")
	prefix, schedule, _ := strings.Cut(spec.Get("schedule").Str(), " ")
	if zone, ok := strings.CutPrefix(strings.TrimPrefix(prefix, "CRON_"), "TZ="); ok && !spec.Get("timeZone").Exists() {
		spec.Get("schedule").SetString(strings.TrimSpace(schedule))
		spec.PutAfter("schedule", "timeZone", edit.String(zone))
		m.did("the schedule's time zone becomes timeZone")
	}
}

func preferClose(m *migration) {
	if distribution := m.root.Get("spec", "trafficDistribution"); distribution.Str() == "PreferClose" {
		distribution.SetString("PreferSameZone")
		m.did("PreferClose becomes PreferSameZone")
	}
}

// nodeLabels takes pairs of old and new labels. A PersistentVolume's affinity
// cannot be changed once it exists, and is left.
func nodeLabels(pairs ...string) func(*migration) {
	return func(m *migration) {
		spec := m.pod().Get("spec")
		for pair := range slices.Chunk(pairs, 2) {
			old, current := pair[0], pair[1]
			did := func() { m.did("the node label %s becomes %s", old, current) }
			for _, selector := range []*edit.Value{spec.Get("nodeSelector"), m.root.Get("scheduling", "nodeSelector")} {
				if selector.Get(old) != nil && selector.Get(current) == nil {
					selector.Rename(old, current)
					did()
				} else if selector.Get(old).Equals(selector.Get(current)) {
					selector.Take(old)
					did()
				}
			}
			keys := slices.Concat(
				under(spec.Get("affinity", "nodeAffinity"), "key"), under(spec.Get("affinity"), "topologyKey"),
				under(spec.Get("topologySpreadConstraints"), "topologyKey"),
				under(m.root.Get("allowedTopologies"), "key"))
			for _, key := range keys {
				if key.Str() == old {
					key.SetString(current)
					did()
				}
			}
		}
	}
}

// under finds the entries with a key at any depth, outside the selectors of pods and namespaces.
func under(v *edit.Value, key string) []*edit.Value {
	var found []*edit.Value
	for _, item := range v.Items() {
		if item.Key() == key {
			found = append(found, item)
		} else if !strings.HasSuffix(item.Key(), "Selector") {
			found = append(found, under(item, key)...)
		}
	}
	return found
}
