package resource

import (
	"context"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// Survey is what every release of a series makes of one object. It reports nothing until [Survey.Report].
type Survey struct {
	Kind *lineage.Kind

	// Accepted is the releases that take the object. A variable that is yet to be substituted is held against none.
	Accepted operators.Versions

	j       *judge.Judge
	series  *lineage.Series
	version string // of the group
	serving operators.Versions
	flaws   []*flaw
	others  []*flaw // those that hold only in releases of Kubernetes other than the targets
	notRun  int
	missing MissingRules
}

// flaw is one cause for which some releases refuse the object.
type flaw struct {
	*judge.Fault // as the newest of them words it, or the newest target

	in         operators.Versions
	kubernetes finding.Releases // all the releases of Kubernetes in which it holds
	worded     string           // the release that does
	meant      string           // the known name or value that was probably meant
	digest     uint32           // of the catalog's CEL rule whose constraint found it, if one did
	unseen     bool             // it may be right for a release newer than those known
}

// NewSurvey judges an object by every release that serves its version.
func NewSurvey(ctx context.Context, j *judge.Judge, kind *lineage.Kind) (*Survey, error) {
	s := &Survey{Kind: kind, j: j, series: kind.Series}
	_, s.version = catalog.SplitAPIVersion(j.APIVersion)
	s.serving = kind.Serving(s.version)
	object := valueOf(j)
	variants, err := kind.Variants(s.version, object)
	if err != nil {
		return nil, err
	}
	for _, v := range variants {
		out, err := v.Definition.FaultsIn(ctx, s.version, object, j.Catalog.All)
		if err != nil {
			return nil, err
		}
		s.notRun = max(s.notRun, rulesNotRun(j, out))
		trial := *j
		trial.Faults, trial.Targets = nil, j.Catalog.All
		report(&trial, out, s.api(v.Versions.Newest()))
		if kind.IsCompleted() {
			trial.Faults = slices.DeleteFunc(trial.Faults, func(f *judge.Fault) bool { return f.Rule == rule.MissingField })
		}
		s.add(trial.Faults, v.Versions, 0)
		s.addConstraints(v, object, out, trial.Faults)
	}
	s.flaws = slices.DeleteFunc(slices.Clone(s.flaws), s.isFoundByRealRule)
	s.Accepted = s.serving
	for _, f := range s.flaws {
		s.spread(f)
		if f.Rule != rule.Placeholder {
			s.Accepted = s.Accepted.Without(f.in)
		}
	}
	for _, f := range s.flaws {
		s.guess(f)
	}
	s.flaws = slices.DeleteFunc(slices.Clone(s.flaws), s.followsFromUnseen)
	return s, nil
}

func (s *Survey) api(release string) *openapi.Kind { return s.Kind.In(release).API(s.version) }

// current is the release that serves the object's version and is nearest to what the cluster runs.
func (s *Survey) current() string {
	if upTo := s.serving.Without(s.serving.After(s.series.Latest())); !upTo.Empty() {
		return upTo.Newest()
	}
	return s.serving.Oldest()
}

func (s *Survey) add(faults []*judge.Fault, in operators.Versions, digest uint32) {
	worded := in.Newest()
	if targets := in.And(s.series.Targets); !targets.Empty() {
		worded = targets.Newest()
	}
	for _, fault := range faults {
		kubernetes := fault.In
		fault.In &= s.j.Targets
		if fault.In == 0 {
			s.others = append(s.others, &flaw{Fault: fault, in: in, kubernetes: kubernetes})
			continue
		}
		i := slices.IndexFunc(s.flaws, func(f *flaw) bool { return sameCause(f.Fault, fault) })
		if i < 0 {
			s.flaws = append(s.flaws, &flaw{Fault: fault, in: in, kubernetes: kubernetes, worded: worded, digest: digest})
			continue
		}
		f := s.flaws[i]
		f.in = f.in.Or(in)
		isTarget, wasTarget := s.series.Targets.Has(worded), s.series.Targets.Has(f.worded)
		if (isTarget && !wasTarget) || (isTarget == wasTarget && s.serving.After(f.worded).Has(worded)) {
			f.Fault, f.worded = fault, worded
		}
	}
}

// sameCause lets the choices of an enum and the wanted type differ from release to release.
func sameCause(a, b *judge.Fault) bool {
	return a.Rule == b.Rule && a.Node == b.Node && slices.Equal(a.Path, b.Path) &&
		(a.Rule == rule.InvalidEnum || a.Rule == rule.WrongType || a.Message == b.Message)
}

// spread keeps a release from vouching for what it never looked at. Otherwise one early CRD without a
// schema would make every misspelling valid, and the catalog's CRDs would overrule a pulled release's rules.
func (s *Survey) spread(f *flaw) {
	if f.Rule == rule.CustomRule && f.digest == 0 {
		f.in = f.in.Or(s.withSameRule(f))
	}
	last := s.serving.Newest()
	if !f.in.Has(last) || s.series.Operator == nil {
		return
	}
	others := s.serving.Without(f.in).Without(s.series.Targets)
	if f.Rule == rule.InvalidEnum && s.isMisspeltValue(f) {
		f.in = f.in.Or(others)
		return
	}
	// Before it had CEL rules, an operator mostly refused the same objects in its webhook or its controller.
	if f.Rule == rule.CustomRule && !s.series.Pinned() && !s.needsOlderRelease() {
		if f.digest != 0 && !others.Empty() {
			f.Explain("The CRD has this rule since %s %s.", s.series.Name, lastRun(f.in).From)
		}
		f.in = f.in.Or(others)
		return
	}
	f.in = f.in.Or(others.And(s.Kind.Where(func(c *lineage.CRD) bool {
		return !c.Versions.And(others).Empty() && isBlind(c.API(s.version).Schema(), f.Path)
	})))
}

// needsOlderRelease reports whether the object has a field or a value that only releases before the newest take.
func (s *Survey) needsOlderRelease() bool {
	return slices.ContainsFunc(s.flaws, func(f *flaw) bool {
		isRemoved := f.Rule == rule.UnknownField || f.Rule == rule.InvalidEnum
		return isRemoved && f.in.Has(s.serving.Newest()) && !s.free(f).Empty()
	})
}

// isFoundByRealRule reports whether a constraint only repeats what its CEL rule found in a pulled release.
func (s *Survey) isFoundByRealRule(f *flaw) bool {
	return f.digest != 0 && slices.ContainsFunc(s.flaws, func(other *flaw) bool {
		if other.Rule != rule.CustomRule || other.digest != 0 {
			return false
		}
		_, broken := brokenRules(along(s.api(other.worded).Schema(), other.Path), other.Fault)
		return slices.Contains(broken, f.digest)
	})
}

// isBlind reports whether a schema keeps what is at a path without describing it.
func isBlind(s *openapi.Schema, path fieldpath.Path) bool {
	open := false
	for _, step := range path {
		// A v1beta1 CRD says so at its root, for the whole object.
		open = open || s.PreserveUnknownFields()
		if s = below(s, step); s == nil {
			return open
		}
	}
	return s.Type() == "" && !s.IntOrString()
}

func below(s *openapi.Schema, step fieldpath.Step) *openapi.Schema {
	if step.IsIndex {
		return s.Items()
	}
	if property := s.Property(step.Key); property != nil {
		return property
	}
	return s.Values()
}

// along lists the schemas from the root down a path, as far as they go.
func along(s *openapi.Schema, path fieldpath.Path) []*openapi.Schema {
	schemas := []*openapi.Schema{s}
	for _, step := range path {
		if s = below(s, step); s == nil {
			break
		}
		schemas = append(schemas, s)
	}
	return schemas
}

// withSameRule is the catalog's releases that have, by its digest, the CEL rule that a real CRD found broken.
func (s *Survey) withSameRule(f *flaw) operators.Versions {
	depth, broken := brokenRules(along(s.api(f.worded).Schema(), f.Path), f.Fault)
	return s.serving.And(s.Kind.Where(func(c *lineage.CRD) bool {
		if c.Facts == nil || c.API(s.version) == nil {
			return false
		}
		schemas := along(c.API(s.version).Schema(), f.Path)
		if len(broken) == 0 || depth >= len(schemas) {
			return false
		}
		has := ruleDigests(schemas[depth])
		return !slices.ContainsFunc(broken, func(digest uint32) bool { return !slices.Contains(has, digest) })
	}))
}

// brokenRules finds a fault's rule by its words. If those were computed, it may be any that computes them.
func brokenRules(schemas []*openapi.Schema, f *judge.Fault) (depth int, digests []uint32) {
	says := func(r openapi.Rule) bool {
		return f.Code == strings.TrimSpace(r.Rule) ||
			(r.Message != "" && f.Detail == strings.TrimSpace(r.Message))
	}
	computes := func(r openapi.Rule) bool { return r.MessageExpression != "" }
	for _, matches := range []func(openapi.Rule) bool{says, computes} {
		for depth, schema := range slices.Backward(schemas) {
			for i, r := range schema.Rules() {
				if matches(r) {
					digests = append(digests, ruleDigests(schema)[i])
				}
			}
			if len(digests) > 0 {
				return depth, digests
			}
		}
	}
	return 0, nil
}

func ruleDigests(s *openapi.Schema) (digests []uint32) {
	if rare := s.Data().Rare; rare != nil {
		for _, r := range rare.Digested().Rules {
			digests = append(digests, r.Rule)
		}
	}
	return digests
}

// free is the releases that know the place of a flaw, and find nothing wrong of its kind there.
func (s *Survey) free(f *flaw) operators.Versions {
	free := s.serving.Without(f.in)
	for _, other := range s.flaws {
		if other.Rule == rule.UnknownField && isAbove(other.Node, f.Node) {
			free = free.Without(other.in)
		}
	}
	return free
}

// isAbove reports whether a node is another, or holds it.
func isAbove(upper, n *tree.Node) bool {
	for n != nil && n != upper {
		n = n.Parent
	}
	return n != nil
}
