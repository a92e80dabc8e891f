package upgrade

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// track is the releases of Kubernetes, or of one operator, that an object goes through.
type track struct {
	way operators.Versions

	series *lineage.Series // nil for Kubernetes
	ends   []string        // for an operator, the last release of each cluster that has the object

	spelt map[finding.Releases]operators.Versions // for Kubernetes, the sets that have been converted
}

func (t *track) from() string { return t.way.Oldest() }
func (t *track) to() string   { return t.way.Newest() }

// name spells one of the track's releases for a sentence.
func (t *track) name(release string) string {
	if t.series == nil {
		return release
	}
	return t.series.Name + " " + release
}

// affected is the releases on the way for which a finding holds. One about the metadata holds for all of an operator's.
func (t *track) affected(f finding.Finding) operators.Versions {
	switch {
	case t.series == nil:
		if _, isKnown := t.spelt[f.Releases]; !isKnown {
			t.spelt[f.Releases] = t.way.Only(labelsOf(f.Releases)...)
		}
		return t.spelt[f.Releases]
	case f.Affects == "":
		return t.way
	}
	return t.way.Spelt(f.Affects)
}

// where is the releases on the way for which any of the findings that pass a test holds.
func (t *track) where(findings []finding.Finding, test func(finding.Finding) bool) (releases operators.Versions) {
	for _, f := range findings {
		if test(f) {
			releases = releases.Or(t.affected(f))
		}
	}
	return releases
}

func isError(f finding.Finding) bool       { return f.Severity == finding.Error }
func isDeprecation(f finding.Finding) bool { return !isError(f) && f.Cause == finding.Deprecated }

func labelsOf(releases finding.Releases) (labels []string) {
	for release := range releases.All() {
		labels = append(labels, release.String())
	}
	return labels
}

// releaseOf reads a label of the track of Kubernetes.
func releaseOf(label string) finding.Release {
	release, _ := finding.ParseRelease(label) // labelsOf has spelt it.
	return release
}

// tracks makes the tracks of a route, once for the objects that share them.
type tracks struct {
	Route
	made map[trackKey]*track
}

type trackKey struct {
	series       *lineage.Series
	environments string
}

// of is the track of an operator, or for nil that of Kubernetes, in some environments.
func (all tracks) of(series *lineage.Series, environments []string) *track {
	key := trackKey{series, strings.Join(environments, "\n")}
	switch {
	case all.made[key] != nil:
	case series == nil:
		all.made[key] = all.ofKubernetes(all.clustersOf(environments))
	default:
		all.made[key] = ofOperator(series, all.clustersOf(environments))
	}
	return all.made[key]
}

func (r Route) ofKubernetes(clusters []*Cluster) *track {
	from := r.From
	if len(clusters) > 0 && !r.OnlyOperators {
		from = slices.MinFunc(clusters, func(a, b *Cluster) int { return int(a.From) - int(b.From) }).From
	}
	return &track{way: operators.Labels(labelsOf(finding.Span(from, r.To))), spelt: map[finding.Releases]operators.Versions{}}
}

func ofOperator(series *lineage.Series, clusters []*Cluster) *track {
	t := &track{series: series, way: series.Targets}
	var visited []string
	for _, c := range clusters {
		if o := c.operator(series.Operator); o != nil {
			visited, t.ends = append(visited, o.problem.From, o.problem.To), append(t.ends, o.problem.To)
		}
	}
	if own := t.way.Only(visited...); !own.Empty() {
		t.way = t.way.Between(own.Oldest(), own.Newest())
	}
	return t
}
