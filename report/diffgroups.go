package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// changePlace is one change to one field, in every version of its kind that has it.
type changePlace struct {
	diff.Verdict
	apiVersions []string
}

// versions is like v1,v2.
func (p *changePlace) versions() string {
	names := make([]string, len(p.apiVersions))
	for i, apiVersion := range p.apiVersions {
		names[i] = apiVersion[strings.LastIndexByte(apiVersion, '/')+1:]
	}
	return strings.Join(names, ",")
}

// groupAndVersions is like example.com/v1,v2.
func (p *changePlace) groupAndVersions() string {
	return p.APIVersion[:strings.LastIndexByte(p.APIVersion, '/')+1] + p.versions()
}

func (p *changePlace) subject() string {
	return strings.TrimSpace(p.groupAndVersions() + " " + p.Kind + " " + p.Path)
}

// position says that the change is to a field's items or values, where its group's message does not.
func (p *changePlace) position(g *changeGroup) string {
	if g.mixed && withoutPosition(p.Message) != p.Message {
		within, _, _ := strings.Cut(p.Message, ":")
		return " (" + within + ")"
	}
	return ""
}

// losses names the fields that are lost, or the first few.
func (p *changePlace) losses(all bool, spell func(string) string) string {
	const few = 5
	var names []string
	for i, path := range p.Lost {
		if i == few && len(p.Lost) > few+1 && !all {
			return strings.Join(names, ", ") + fmt.Sprintf(" and %d more", len(p.Lost)-few)
		}
		names = append(names, spell(path))
	}
	return inWords(names)
}

// changeGroup is one cause, with every place at which it shows. The verdict is that of a place with a witness, if one has.
type changeGroup struct {
	diff.Verdict
	places []*changePlace
	mixed  bool // some places are a field's items or values, and others are not
}

// diffSection is the causes of one impact, or those that are set apart.
type diffSection struct {
	impact diff.Impact // "" for those that are set apart
	title  string
	groups []*changeGroup

	reworded, unserved int // changes that are only counted
}

func (s diffSection) empty() bool { return len(s.groups)+s.reworded+s.unserved == 0 }

func (s diffSection) quiet() (lines []string) {
	if s.reworded > 0 {
		lines = append(lines, phrase.Count(s.reworded, "change")+" of wording only")
	}
	if s.unserved > 0 {
		lines = append(lines, phrase.Count(s.unserved, "change")+" to the fields of versions that are not served")
	}
	return lines
}

// countedAs is a verdict's impact, or "" if it is accepted.
func countedAs(v diff.Verdict) diff.Impact {
	if v.Accepted != "" {
		return ""
	}
	return v.Impact
}

// diffSections says each cause once.
func diffSections(r diff.Result, all bool) []diffSection {
	breaking, review := &diffSection{impact: diff.Breaking, title: "Breaking"}, &diffSection{impact: diff.Review, title: "To review"}
	accepted, compatible := &diffSection{title: "Accepted"}, &diffSection{impact: diff.Compatible, title: "Compatible"}
	embedded, unserved := &diffSection{title: "From newer Kubernetes types"}, &diffSection{title: "Not served"}
	byImpact := map[diff.Impact]*diffSection{diff.Breaking: breaking, diff.Review: review, diff.Compatible: compatible}
	verdicts := r.Changes
	if !all {
		verdicts, unserved.unserved = withoutUnserved(r)
	}
	seen := map[Cause]*changeGroup{}
	for _, p := range placesOf(verdicts) {
		key := causeOf(p)
		if g := seen[key]; g != nil {
			g.places, g.mixed = append(g.places, p), g.mixed || p.Message != g.Message
			if p.Witness != nil && (g.Witness == nil || strings.HasPrefix(g.Outcome, ".status")) { // Few users write one.
				g.Verdict = p.Verdict
			}
			continue
		}
		g := &changeGroup{Verdict: p.Verdict, places: []*changePlace{p}}
		seen[key] = g
		section := cmp.Or(byImpact[countedAs(p.Verdict)], accepted)
		if key.embedded && (section == review || section == compatible) {
			section = embedded
		}
		if !all && p.Impact == diff.Compatible && isWording(p.Change) {
			section.reworded++
		} else {
			section.groups = append(section.groups, g)
		}
	}
	sections := []diffSection{*breaking, *review, *accepted, *compatible, *embedded, *unserved}
	for _, section := range sections {
		// Whole kinds and versions come before their fields.
		slices.SortStableFunc(section.groups, func(a, b *changeGroup) int {
			return cmp.Or(cmp.Compare(b.Impact, a.Impact), cmp.Compare(min(len(a.Steps), 1), min(len(b.Steps), 1)))
		})
	}
	return sections
}

func isWording(c diff.Change) bool {
	return c.Type == diff.Description || c.Type == diff.Annotation && c.Keyword != "additionalPrinterColumns"
}

func versionOf(v diff.Verdict) [2]string { return [2]string{v.APIVersion, v.Kind} }

// endedVersions are those of which a report says that they are served no longer.
func endedVersions(r diff.Result) map[[2]string]bool {
	ended := map[[2]string]bool{}
	for _, v := range r.Changes {
		if v.Type == diff.Served {
			ended[versionOf(v)] = true
		}
	}
	return ended
}

// withoutUnserved counts the changes to fields that nobody can write. Those that could still fail a gate by themselves
// become a change to their version.
func withoutUnserved(r diff.Result) (verdicts []diff.Verdict, left int) {
	ended := endedVersions(r)
	for _, v := range r.Changes {
		if !v.Unserved {
			verdicts = append(verdicts, v)
			continue
		}
		left++
		if v.Impact != diff.Compatible && !ended[versionOf(v)] {
			v.Change = diff.Change{APIVersion: v.APIVersion, Kind: v.Kind, Type: diff.Removed, Message: "loses fields", NewKind: v.NewKind}
			verdicts = append(verdicts, v)
		}
	}
	return verdicts, left
}

// placesOf joins the versions of a kind that share a change.
func placesOf(verdicts []diff.Verdict) (places []*changePlace) {
	seen := map[[8]string]*changePlace{}
	for _, v := range verdicts {
		key := [8]string{path.Dir(v.APIVersion), v.Kind, v.Path, v.Message, string(v.Impact), v.Accepted, v.Reason, string(v.LoweredFrom)}
		switch p := seen[key]; {
		case p == nil:
			seen[key] = &changePlace{v, []string{v.APIVersion}}
			places = append(places, seen[key])
		case !slices.Contains(p.apiVersions, v.APIVersion):
			p.apiVersions = append(p.apiVersions, v.APIVersion)
			p.Lost = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Lost, v.Lost))))
		}
	}
	return places
}

func causeOf(p *changePlace) Cause {
	key := Cause{
		where: p.subject(), message: p.Message, reason: p.Reason, accepted: p.Accepted,
		impact: p.Impact, loweredFrom: p.LoweredFrom, embedded: p.Embedded != "",
	}
	kind := cmp.Or(p.NewKind, p.OldKind)
	switch {
	case p.Definition != "":
		key.where = p.Definition + p.Field
	case isWording(p.Change), kind != nil && !kind.Custom():
	case p.Path == "":
		key.where, key.detail = p.versions(), p.Summary
	case slices.Contains([]diff.Type{diff.Constraint, diff.Rule, diff.Merge, diff.Enum, diff.Deprecated}, p.Type):
		// The same limit on a list's items, on a map's values or on a field is one decision.
		key.where, key.message, key.detail = "", withoutPosition(p.Message), p.Before+"\x00"+p.After
	default:
		key.where, key.detail = p.Path[strings.LastIndexByte(p.Path, '.')+1:], p.FieldType+"\x00"+p.Summary
	}
	return key
}

func withoutPosition(message string) string {
	return strings.TrimPrefix(strings.TrimPrefix(message, "items: "), "values: ")
}

// shared reports whether the change is to a definition that several kinds or versions hold.
func (g *changeGroup) shared() bool {
	return g.Definition != "" && (len(g.places) > 1 || len(g.places[0].apiVersions) > 1)
}

// repeats reports whether the change is made at several places of CRDs.
func (g *changeGroup) repeats() bool { return g.Definition == "" && len(g.places) > 1 }

// message leaves out that it is about items or values, unless it is so everywhere.
func (g *changeGroup) message() string {
	if g.mixed {
		return withoutPosition(g.Message)
	}
	return g.Message
}

// subject is like PodSpec.resources, example.com/v1,v2 Widget .spec.size, or **.tls.mode at 12 places.
func (g *changeGroup) subject() string {
	switch {
	case g.shared():
		return g.Definition[strings.LastIndexByte(g.Definition, '.')+1:] + g.Field
	case !g.repeats():
		return g.places[0].subject()
	case g.Path == "":
		return g.places[0].versions() + " of " + phrase.Count(len(g.places), "kind")
	}
	return strings.TrimPrefix(g.ending()+" at ", " at ") + phrase.Count(len(g.places), "place")
}

// ending is what the paths of all the places end with, as a pattern that diff.accept takes, or "".
func (g *changeGroup) ending() string {
	names, whole := strings.Split(g.Path, "."), true
	for _, p := range g.places {
		others := strings.Split(p.Path, ".")
		n := 0
		for n < min(len(names), len(others)) && names[len(names)-1-n] == others[len(others)-1-n] {
			n++
		}
		names, whole = names[len(names)-n:], whole && p.Path == g.Path
	}
	if whole || len(names) == 0 {
		return strings.Join(names, ".")
	}
	const enough = 3
	return "**." + strings.Join(names[max(len(names)-enough, 0):], ".")
}

// aside gives the impact of a change whose section does not.
func (g *changeGroup) aside() string {
	if g.Embedded != "" && countedAs(g.Verdict) == diff.Review {
		return " (to review)"
	}
	return ""
}

func (g *changeGroup) kinds() []string {
	var kinds []string
	for _, p := range g.places {
		kinds = append(kinds, p.Kind)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// reach names the kinds that a shared definition's change reaches, with the API versions if that is one kind.
func (g *changeGroup) reach() string {
	const named = 12
	switch kinds := g.kinds(); {
	case !g.shared():
		return ""
	case len(kinds) == 1:
		var versions []string
		for _, p := range g.places {
			versions = append(versions, p.apiVersions...)
		}
		slices.Sort(versions)
		return kinds[0] + " (" + strings.Join(slices.Compact(versions), ", ") + ")"
	case len(kinds) > 2*named:
		return fmt.Sprintf("%s and %d more kinds", strings.Join(kinds[:named], ", "), len(kinds)-named)
	default:
		return strings.Join(kinds, ", ")
	}
}
