package upgrade

import (
	"cmp"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// subject is one object with its findings. A chart's renderings of it for several releases are one subject.
type subject struct {
	finding.Outlook
	findings []finding.Finding
	after    []finding.Finding // once it is fixed
	events   []event

	kubernetes *track
	operator   *track               // nil unless the object's operator moves
	byHand     *finding.OperatorFix // the releases that serve the API version to which Edits lead

	isGap bool // it is no object, and only has the finding about what was not rendered
}

type identity struct{ apiVersion, kind, namespace, name string }

// place is an object's identity, its file, and its index or line there.
type place struct {
	identity
	file string
	at   int
}

type subjects struct {
	all    []*subject
	byLine map[place][]*subject // several where a List is on one line
	byFile map[string][]*subject
}

func (p *Plan) gather(result *finding.Result) subjects {
	g := subjects{byLine: map[place][]*subject{}, byFile: map[string][]*subject{}}
	byIndex, byIdentity := map[place]*subject{}, map[identity]*subject{}
	for _, o := range result.Objects {
		id := identity{o.APIVersion, o.Kind, o.Namespace, o.Name}
		if same := byIndex[place{id, o.File, o.Index}]; same != nil {
			if o.Status != finding.Valid {
				same.Status = o.Status
			}
			same.Environments = slices.Compact(slices.Sorted(slices.Values(slices.Concat(same.Environments, o.Environments))))
			continue
		}
		s, line := &subject{Outlook: finding.Outlook{Object: o, Evidence: p.Evidence[o.File]}}, place{id, o.File, o.Line}
		byIndex[place{id, o.File, o.Index}], byIdentity[id] = s, s
		g.all = append(g.all, s)
		g.byLine[line] = append(g.byLine[line], s)
		g.byFile[o.File] = append(g.byFile[o.File], s)
	}
	for _, f := range result.Findings {
		id := identity{f.APIVersion, f.Kind, f.Namespace, f.Name}
		s := byIndex[place{id, f.File, f.Index}]
		if s == nil && f.Kind != "" { // It was traced to the patch that caused it.
			s = byIdentity[id]
		}
		if f.Rule == finding.RuleNotRendered { // It stands for objects that nobody has seen.
			s = &subject{Outlook: finding.Outlook{Object: finding.Object{File: f.File, Line: f.Line, Status: finding.Unchecked}}, isGap: true}
			g.all = append(g.all, s)
		}
		if s != nil {
			s.findings = append(s.findings, f)
		}
	}
	all := tracks{p.route, map[trackKey]*track{}}
	for _, s := range g.all {
		environments := s.Environments
		if deployedIn, isDeployed := p.deployedIn[s.source()]; isDeployed {
			environments = deployedIn
		}
		s.kubernetes = all.of(nil, environments)
		if series := p.route.seriesOf(s.Object); series != nil {
			s.operator = all.of(series, environments)
		}
	}
	return g
}

// trackOf gives a finding to the object's operator, unless it is about Kubernetes or begins with a release of that.
func (s *subject) trackOf(f finding.Finding) *track {
	staysPut := s.kubernetes.from() == s.kubernetes.to()
	if s.operator != nil && (staysPut || f.Affects != "" && f.Releases.Has(releaseOf(s.kubernetes.from()))) {
		return s.operator
	}
	return s.kubernetes
}

func (s *subject) findingsOn(t *track, findings []finding.Finding) []finding.Finding {
	if s.operator == nil {
		return findings
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return s.trackOf(f) != t })
}

func (s *subject) eventsOf(findings []finding.Finding) []event {
	events := s.kubernetes.events(s.findingsOn(s.kubernetes, findings))
	if s.operator != nil {
		events = append(events, s.operator.events(s.findingsOn(s.operator, findings))...)
	}
	return events
}

// fixedOn is the track that a fix of the object is for.
func (s *subject) fixedOn() *track { return cmp.Or(s.operator, s.kubernetes) }

// brokenByOperator is the releases of the object's operator, which must move, that refuse the object or cannot use it.
func (s *subject) brokenByOperator() operators.Versions {
	return s.operator.where(s.findingsOn(s.operator, s.findings), isError)
}

func (s *subject) rules() []string {
	var ids []string
	for _, f := range s.findings {
		if !slices.Contains(ids, f.Rule) {
			ids = append(ids, f.Rule)
		}
	}
	return ids
}

// mayChange spares most files a second reading. An autoscaler's reference to an old API has no finding.
func (s *subject) mayChange() bool {
	return s.Status != finding.Unchecked && (len(s.findings) > 0 || s.Kind == "HorizontalPodAutoscaler")
}
