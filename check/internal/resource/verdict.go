package resource

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/migration"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// Served reports whether any release serves the object's API version.
func (s *Survey) Served() bool { return !s.serving.Empty() }

// Nearest is Accepted apart from the fields and values that may be newer than all known releases, and whether there are any.
func (s *Survey) Nearest() (releases operators.Versions, unseen bool) {
	releases = s.serving
	for _, f := range s.flaws {
		unseen = unseen || f.unseen
		if !f.unseen && f.Rule != rule.Placeholder {
			releases = releases.Without(f.in)
		}
	}
	return releases, unseen
}

// Namespaced reports whether the kind is.
func (s *Survey) Namespaced() bool { return s.api(s.current()).Scope() != "Cluster" }

// fittest is the newest of the releases that have the least against the object, and how much that is.
func (s *Survey) fittest() (release string, flaws int) {
	if len(s.flaws) == 0 {
		return s.serving.Newest(), 0
	}
	flaws = len(s.flaws) + 1
	for _, candidate := range slices.Backward(s.serving.List()) {
		count := 0
		for _, f := range s.flaws {
			// What lies under a field that the release lacks is no better there.
			if !f.unseen && f.Rule != rule.Placeholder && !s.free(f).Has(candidate) &&
				(f.in.Has(candidate) || s.free(f).Empty()) {
				count++
			}
		}
		if count < flaws {
			release, flaws = candidate, count
		}
	}
	return release, flaws
}

// Beats reports whether the object is more at home in this survey's series than in another's.
func (s *Survey) Beats(other *Survey) bool { return slices.Compare(s.rank(), other.rank()) < 0 }

// Clean reports whether the newest release has nothing against the object.
func (s *Survey) Clean() bool { return s.Accepted.Has(s.series.All.Newest()) }

// BreaksRules reports whether a CEL rule of a pulled release is among the object's faults.
func (s *Survey) BreaksRules() bool {
	return slices.ContainsFunc(s.flaws, func(f *flaw) bool { return f.Rule == rule.CustomRule })
}

// rank leaves out CEL rules, since one channel may have been pulled and another not.
func (s *Survey) rank() []int {
	if !s.Served() {
		return []int{1}
	}
	bySchema := *s
	bySchema.flaws = slices.DeleteFunc(slices.Clone(s.flaws), func(f *flaw) bool { return f.Rule == rule.CustomRule })
	_, errors := bySchema.fittest()
	unseen, dropped := 0, 1
	for _, f := range s.flaws {
		if f.unseen {
			unseen++
		}
	}
	if nearest, _ := bySchema.Nearest(); nearest.Has(s.series.All.Newest()) {
		dropped = 0
	}
	return []int{0, errors + unseen, errors, dropped}
}

// Report gives the judge its faults. With a pin, whatever a target refuses is an error. Without one, the errors are
// those of the release that fits best, and what else the newest refuses is a warning.
func (s *Survey) Report() {
	errors, warnings := s.series.Targets, operators.Versions{}
	if !s.series.Pinned() {
		fittest, _ := s.fittest()
		errors, warnings = s.series.All.Only(fittest), s.series.All.Only(s.serving.Newest(), s.series.All.Newest())
	}
	s.reportAPI(errors.Or(warnings))
	s.reportDeprecatedFields()
	for _, f := range s.others {
		if !f.in.And(errors).Empty() && f.Rule.Effect == rule.Rejects {
			s.j.Rejected |= f.kubernetes
		}
	}
	for _, f := range s.flaws {
		switch {
		case f.Rule == rule.Placeholder:
			if !f.in.And(errors).Empty() {
				s.adopt(f.Fault, f.Rule, f.in, f.kubernetes)
			}
		case f.unseen:
			if !f.in.And(errors.Or(warnings)).Empty() && !s.namesKindOfAddOn(f) {
				s.reportUnseen(f)
			}
		case !f.in.And(errors).Empty():
			s.reportFlaw(f, f.in.And(errors), false)
		case !f.in.And(warnings).Empty():
			// Where no release takes the field, an older one is no way out.
			s.reportFlaw(f, f.in.And(warnings), !s.free(f).Empty() || !s.Accepted.Empty())
		}
	}
}

// AsWarning is a rule for a fault that does not keep the object from every release that the cluster may run.
func AsWarning(r *rule.Rule) *rule.Rule {
	soft := *r
	soft.Severity, soft.Effect = finding.Warning, rule.Keeps
	return &soft
}

func (s *Survey) adopt(f *judge.Fault, r *rule.Rule, in operators.Versions, kubernetes finding.Releases) {
	f.Rule = r
	if s.series.Pinned() {
		in = in.And(s.series.Targets)
	}
	f.Affects = in.String()
	if r.Effect == rule.Rejects {
		s.j.Rejected |= kubernetes
	}
	s.j.Faults = append(s.j.Faults, f)
}

func (s *Survey) reportUnseen(f *flaw) {
	if f.Rule == rule.UnknownField {
		f.Message = fmt.Sprintf("is not a field of %s in any known release of %s", s.j.Kind, s.series.Name)
	} else {
		f.Message = fmt.Sprintf("is %s, and the known values are %s", s.j.At(f.Node, s.j.Targets), f.Detail)
	}
	f.Explain("%s", Horizon(s.series))
	s.adopt(f.Fault, AsWarning(f.Rule), f.in, f.kubernetes)
}

// reportFlaw words a flaw by how the releases that matter lie to those that are free of it.
func (s *Survey) reportFlaw(f *flaw, matter operators.Versions, warn bool) {
	free := s.free(f)
	say := func(r *rule.Rule, in operators.Versions, format string, args ...any) {
		if in.And(matter).Empty() {
			return
		}
		fault := *f.Fault
		fault.Message = fmt.Sprintf(format, args...)
		fault.Suggest(f.meant)
		if fault.Code != "" && !strings.HasSuffix(fault.Message, fault.Code) {
			fault.Code = ""
		}
		isNewToUs := free.Empty() && fault.Help == "" && f.meant == "" && (r == rule.UnknownField || r == rule.InvalidEnum)
		if isNewToUs && !s.series.Pinned() {
			fault.Explain("%s", Horizon(s.series))
		}
		if warn {
			r = AsWarning(r)
		} else if !s.series.Pinned() && !free.Empty() {
			fault.Explain("No release of %s takes it together with the rest of the object.", s.series.Name)
		}
		s.adopt(&fault, r, in, f.kubernetes)
	}
	early, late := f.in.Before(free.Newest()), f.in.After(free.Newest())
	switch {
	case free.Empty() && f.Rule == rule.UnknownField:
		say(f.Rule, f.in, "is not a field of %s in any release of %s", s.j.Kind, s.series.Name)
	case free.Empty():
		say(f.Rule, f.in, "%s", f.Message)
	case f.Rule == rule.UnknownField:
		say(rule.FieldTooNew, early, "needs %s", s.needs(free, early.And(matter)))
		say(rule.FieldRemoved, late, "was removed in %s %s", s.series.Name, late.Oldest())
	case f.Rule == rule.InvalidEnum:
		value := s.j.At(f.Node, s.j.Targets)
		say(rule.ValueTooNew, early, "is %s, which needs %s", value, s.needs(free, early.And(matter)))
		say(f.Rule, late, "%s since %s %s", f.Message, s.series.Name, late.Oldest())
	default:
		say(f.Rule, early, "%s, before %s %s", f.Message, s.series.Name, lastRun(free).From)
		say(f.Rule, late, "%s, since %s %s", f.Message, s.series.Name, late.Oldest())
	}
}

func lastRun(v operators.Versions) operators.Span {
	spans := v.Spans()
	return spans[len(spans)-1]
}

// needs names the releases that have something which earlier ones lack. A backport is not the answer.
func (s *Survey) needs(has, lacking operators.Versions) string {
	run := lastRun(has)
	if run.To == s.series.All.Newest() || run.To == s.serving.Newest() {
		return fmt.Sprintf("%s %s or later", s.series.Name, run.From)
	}
	return fmt.Sprintf("%s %s", s.series.Name, has.After(lacking.Newest()))
}

// reportAPI says where, among the releases that matter, the object's API version is missing or deprecated.
func (s *Survey) reportAPI(matter operators.Versions) {
	name, unserved := s.j.APIVersion+" "+s.j.Kind, s.series.All.Without(s.serving)
	say := func(r *rule.Rule, in operators.Versions, advice, format string, args ...any) {
		if in.And(matter).Empty() {
			return
		}
		if !s.series.Pinned() {
			r = AsWarning(r)
		}
		trial := *s.j
		trial.Faults = nil
		f := trial.TypeField("apiVersion").ReportSentence(r, format, args...)
		if f != nil {
			if r == rule.APITooNew {
				f.Gist = f.Message
			}
			f.Message += advice
			s.adopt(f, r, in, s.j.Catalog.All)
		}
	}
	early, late := unserved.Before(s.serving.Newest()), unserved.After(s.serving.Newest())
	if lacking := early.And(matter); !lacking.Empty() {
		advice := ""
		if c := s.Kind.In(lacking.Newest()); c != nil && c.Preferred() != nil {
			advice = fmt.Sprintf("; in %s use %s", lacking.Newest(), c.Preferred().APIVersion())
		}
		needs := fmt.Sprintf("%s %s or later", s.series.Name, lastRun(s.serving).From)
		say(rule.APITooNew, early, advice, "%s needs %s", name, needs)
	}
	advice := s.replacement()
	if !late.Empty() {
		say(rule.APIRemoved, late, advice, "%s was removed in %s %s", name, s.series.Name, late.Oldest())
	}
	deprecated := s.serving.And(s.Kind.Where(func(c *lineage.CRD) bool {
		return c.API(s.version) != nil && c.API(s.version).Deprecated()
	}))
	if deprecated.Empty() || (!s.series.Pinned() && !late.Empty()) {
		return
	}
	if !late.Empty() {
		advice = " and is removed in " + late.Oldest() + advice
	}
	say(rule.APIDeprecated, deprecated, advice, "%s is deprecated since %s %s", name, s.series.Name, lastRun(deprecated).From)
}

func (s *Survey) replacement() string {
	release := s.series.Latest()
	if s.series.All.Before(s.serving.Oldest()).Has(release) {
		return ""
	}
	switch next := s.Kind.Successor(release); {
	case next == nil && len(migration.Of(s.series.Name).Successors[s.Kind.Name]) > 0:
		return "; use " + phrase.List(migration.Of(s.series.Name).Successors[s.Kind.Name])
	case next == nil:
		return "; no successor is known"
	case next.APIVersion() != s.j.APIVersion:
		return "; use " + next.APIVersion()
	}
	return ""
}
