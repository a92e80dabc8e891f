package upgrade

import (
	"slices"

	"github.com/kubelore/kubelore/finding"
)

// subject is one object with its findings. A chart's renderings of it for several releases are one subject.
type subject struct {
	finding.Outlook
	findings []finding.Finding
	after    []finding.Finding // once it is fixed
	isGap    bool              // it is no object, and only has the finding about what was not rendered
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

func gather(result *finding.Result, evidence map[string]string) subjects {
	g := subjects{byLine: map[place][]*subject{}, byFile: map[string][]*subject{}}
	byIndex, byIdentity := map[place]*subject{}, map[identity]*subject{}
	for _, o := range result.Objects {
		id := identity{o.APIVersion, o.Kind, o.Namespace, o.Name}
		if same := byIndex[place{id, o.File, o.Index}]; same != nil {
			if o.Status != finding.Valid {
				same.Status = o.Status
			}
			continue
		}
		s, line := &subject{Outlook: finding.Outlook{Object: o, Evidence: evidence[o.File]}}, place{id, o.File, o.Line}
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
	return g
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
