package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/diff"
)

// changeGroup is one change, with every version or kind that shares it.
type changeGroup struct {
	diff.Verdict
	members []diff.Verdict
}

// diffSection is the changes of one impact.
type diffSection struct {
	impact diff.Impact // "" for those that the configuration accepts
	title  string
	groups []*changeGroup
	quiet  int // rewordings that are only counted
}

// diffSections says a change once where versions of a CRD share it, or kinds share its definition.
func diffSections(r diff.Result, all bool) []diffSection {
	sections := []diffSection{
		{impact: diff.Breaking, title: "Breaking"}, {impact: diff.Review, title: "To review"},
		{title: "Accepted"}, {impact: diff.Compatible, title: "Compatible"},
	}
	seen := map[[6]string]*changeGroup{}
	for _, v := range r.Changes {
		group, _, _ := strings.Cut(v.APIVersion, "/")
		key := [6]string{group + " " + v.Kind, v.Path, v.Message, string(v.Impact), v.Accepted, v.Reason}
		if v.Definition != "" {
			key[0], key[1] = v.Definition, v.Field
		}
		if g := seen[key]; g != nil {
			g.members = append(g.members, v)
			continue
		}
		g := &changeGroup{v, []diff.Verdict{v}}
		seen[key] = g
		section := &sections[slices.IndexFunc(sections, func(s diffSection) bool {
			return s.impact == v.Impact && v.Accepted == "" || s.impact == "" && (v.Accepted != "" || v.Impact == "")
		})]
		if !all && v.Impact == diff.Compatible && (v.Type == diff.Description || v.Type == diff.Annotation) {
			section.quiet++
		} else {
			section.groups = append(section.groups, g)
		}
	}
	for _, section := range sections {
		// Whole kinds and versions come before their fields.
		slices.SortStableFunc(section.groups, func(a, b *changeGroup) int {
			return cmp.Compare(min(len(a.Steps), 1), min(len(b.Steps), 1))
		})
	}
	return sections
}

func (g *changeGroup) shared() bool { return g.Definition != "" && len(g.members) > 1 }

// subject is like PodSpec.resources, or example.com/v1,v2 Widget .spec.size.
func (g *changeGroup) subject() string {
	if g.shared() {
		return g.Definition[strings.LastIndexByte(g.Definition, '.')+1:] + g.Field
	}
	versions := g.APIVersion
	for _, member := range g.members[1:] {
		versions += "," + member.APIVersion[strings.LastIndexByte(member.APIVersion, '/')+1:]
	}
	return strings.TrimSpace(versions + " " + g.Kind + " " + g.Path)
}

// reach names the kinds that a shared definition's change reaches, with an API version where that is not all of them.
func (g *changeGroup) reach() string {
	if !g.shared() {
		return ""
	}
	versions := map[string][]string{}
	var kinds []string
	for _, member := range g.members {
		if !slices.Contains(versions[member.Kind], member.APIVersion) {
			versions[member.Kind] = append(versions[member.Kind], member.APIVersion)
		}
		kinds = append(kinds, member.Kind)
	}
	slices.Sort(kinds)
	kinds = slices.Compact(kinds)
	const named = 12
	switch {
	case len(kinds) == 1:
		return kinds[0] + " (" + strings.Join(versions[kinds[0]], ", ") + ")"
	case len(kinds) > 2*named:
		return fmt.Sprintf("%s and %d more kinds", strings.Join(kinds[:named], ", "), len(kinds)-named)
	}
	return strings.Join(kinds, ", ")
}

// explanation is the reason for a verdict and whom it hurts, as sentences.
func explanation(v diff.Verdict) string {
	var sentences, parties []string
	if v.Reason != "" {
		sentences = append(sentences, v.Reason)
	}
	for _, party := range v.Hurts {
		parties = append(parties, strings.Replace(string(party), string(diff.StoredData), "stored data", 1))
	}
	if len(parties) > 0 && v.Impact == diff.Breaking {
		sentences = append(sentences, "Hurts: "+strings.Join(parties, ", ")+".")
	} else if len(parties) > 0 {
		sentences = append(sentences, "May hurt: "+strings.Join(parties, ", ")+".")
	}
	if v.Accepted != "" {
		sentences = append(sentences, "Accepted: "+v.Accepted)
	}
	return strings.Join(sentences, " ")
}

// witnessYAML is cut short where a limit takes a long object to pass.
func witnessYAML(v diff.Verdict, whole bool) string {
	const maxLines, maxWidth = 40, 200
	text, err := yaml.JSONToYAML(v.Witness)
	if err != nil {
		return string(v.Witness) + "\n"
	}
	var out strings.Builder
	lines, cut := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n"), false
	for i, line := range lines {
		if runes := []rune(line); !whole && len(runes) > maxWidth {
			line, cut = string(runes[:maxWidth])+"…", true
		}
		if !whole && i == maxLines {
			cut = true
			break
		}
		out.WriteString(line + "\n")
	}
	if cut {
		out.WriteString("# Cut short; --all or -o json has all of it.\n")
	}
	return out.String()
}

func diffSummary(r diff.Result, sections []diffSection) string {
	if len(r.Changes) == 0 {
		return "no changes"
	}
	var parts []string
	for _, s := range sections {
		if n := len(s.groups) + s.quiet; n > 0 || s.impact != "" {
			parts = append(parts, fmt.Sprintf("%d %s", n, strings.ToLower(s.title)))
		}
	}
	return strings.Join(parts, ", ")
}

func trialSummary(t *diff.Trial) string {
	text := fmt.Sprintf("%s tried, %d broken", counted(t.Tried, "object"), len(t.Casualties))
	if t.Invalid > 0 {
		text += fmt.Sprintf("; %d more that the old side already refuses", t.Invalid)
	}
	if t.Skipped > 0 {
		text += fmt.Sprintf("; %d of other kinds skipped", t.Skipped)
	}
	return text + "."
}

func staleMessage(s diff.Stale) string {
	return "the accepted break " + s.Subject + " matches no change; remove it"
}
