package migrate

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// When a release removes another API, this fails until its versions are compared in conversion, or it is listed here.
func TestEveryRemovedAPIHasAMigrationOrAReason(t *testing.T) {
	known := catalog.Embedded()
	var without []string
	lost, migrated := map[string][]string{}, 0
	for _, old := range known.APIs {
		if old.On == 0 || old.On.Has(known.All.Newest()) {
			continue
		}
		for to := range (known.All & catalog.From(old.On.Newest()+1)).All() {
			next, reason := Successor(old, to)
			if next == nil && reason == "" || next != nil && (!next.On.Has(to) || next.On.Newest() <= old.On.Newest()) {
				t.Errorf("%s %s for %s: got %v, %q", old.APIVersion, old.Kind, to, next, reason)
			}
		}
		next, _ := Successor(old, known.All.Newest())
		if next == nil {
			without = append(without, old.APIVersion+" "+old.Kind)
			continue
		}
		migrated++
		names := map[string]bool{}
		missing(names, old.Definition, next.Definition, old.On&next.On, map[string]bool{})
		for name := range maps.Keys(names) {
			if !slices.Contains(lost[old.Kind], name) {
				lost[old.Kind] = append(lost[old.Kind], name)
				slices.Sort(lost[old.Kind])
			}
		}
	}
	t.Logf("%d APIs have a migration, and %d a reason", migrated, len(without))
	if diff := cmp.Diff([]string{"extensions/v1beta1 PodSecurityPolicy", "policy/v1beta1 PodSecurityPolicy"}, without); diff != "" {
		t.Errorf("APIs without a migration (-want +got):\n%s", diff)
	}
	// Each of these is moved, removed or refused by its kind's conversion.
	handled := map[string][]string{
		"CustomResourceDefinition": {"JSONPath", "additionalPrinterColumns", "conversionReviewVersions", "subresources", "validation", "version", "webhookClientConfig"},
		"DaemonSet":                {"templateGeneration"},
		"Deployment":               {"rollbackTo"},
		"EndpointSlice":            {"topology"},
		"HorizontalPodAutoscaler": {
			"apiVersion", "averageValue", "currentAverageUtilization", "currentAverageValue", "currentValue", "kind", "metricName", "metricSelector",
			"name", "selector", "target", "targetAverageUtilization", "targetAverageValue", "targetValue",
		},
		"Ingress":                    {"backend", "serviceName", "servicePort"},
		"LocalSubjectAccessReview":   {"group"},
		"PriorityLevelConfiguration": {"assuredConcurrencyShares"},
		"SubjectAccessReview":        {"group"},
	}
	if diff := cmp.Diff(handled, lost); diff != "" {
		t.Errorf("fields that the successor lacks (-want +got):\n%s", diff)
	}
}

// missing collects the fields of one definition, at any depth, that another has in no release.
func missing(names map[string]bool, old, next string, in finding.Releases, seen map[string]bool) {
	from, to := catalog.Embedded().Type(old), catalog.Embedded().Type(next)
	if from == nil || to == nil || old == next || seen[old] {
		return
	}
	seen[old] = true
	definition := func(f *catalog.Field) string {
		_, name, _ := strings.Cut(strings.Fields(f.Shapes[len(f.Shapes)-1].Value)[0], "@")
		return name
	}
	for i := range from.Fields {
		field := &from.Fields[i]
		if other := to.Field(field.Name); other != nil {
			missing(names, definition(field), definition(other), in, seen)
		} else if in == 0 || field.In()&in != 0 {
			names[field.Name] = true
		}
	}
}
