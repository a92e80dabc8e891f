package report

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/render"
)

// environmentSection is the changes of the environments in which the same things change.
type environmentSection struct {
	names []string
	render.EnvironmentDiff
}

func sectionsOf(d *render.Diff) (sections []environmentSection) {
	for _, e := range d.Environments {
		name := e.Name
		e.Name = ""
		if i := slices.IndexFunc(sections, func(s environmentSection) bool { return reflect.DeepEqual(s.EnvironmentDiff, e) }); i >= 0 {
			sections[i].names = append(sections[i].names, name)
		} else {
			sections = append(sections, environmentSection{[]string{name}, e})
		}
	}
	return sections
}

func (s environmentSection) counts() string {
	var parts []string
	for i, count := range []int{len(s.Removed), len(s.Added), len(s.Changed)} {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, []string{"removed", "added", "changed"}[i]))
		}
	}
	if parts == nil {
		return "no object changes"
	}
	return strings.Join(parts, ", ")
}

// gapLines name what could not be compared, a few of them unless all are asked for. They take a format's escape for names.
func gapLines(result *render.Result, all bool, code func(string) string) (lines []string) {
	const few = 5
	gaps := slices.Clone(result.Unseen)
	for _, f := range result.Findings {
		if f.Severity == finding.Error && f.Rule != finding.RuleNotRendered {
			gaps = append(gaps, finding.Unseen{File: f.File, Line: f.Line, What: "the input", Reason: f.Message})
		}
	}
	for _, u := range result.Diff.Unseen {
		if !slices.ContainsFunc(gaps, func(own finding.Unseen) bool { return own.File == u.File && own.Name == u.Name }) {
			u.Reason = "on the side of --against, " + u.Reason
			gaps = append(gaps, u)
		}
	}
	for i, u := range gaps {
		if i == few && !all {
			return append(lines, fmt.Sprintf("and %d more; --verbose lists all", len(gaps)-few))
		}
		lines = append(lines, code(unseenName(u))+" at "+code(place(u.File, u.Line))+": "+code(u.Reason))
	}
	return lines
}

const notCompared = "These were not rendered, so their objects are not compared:"

func noChanges(hasGaps bool) string {
	if hasGaps {
		return "Nothing changes in what was rendered."
	}
	return "Nothing changes."
}

func label(o render.Located) string { return objectName(o.Kind, o.Namespace, o.Name) }

// users is like "Deployment web", or "Deployment web and 4 more".
func users(b render.Bump, code func(string) string) string {
	if len(b.In) == 1 {
		return code(b.In[0])
	}
	return fmt.Sprintf("%s and %d more", code(b.In[0]), len(b.In)-1)
}

// fieldLines spells a change as lines that start with +, - or ~, or with a space for context. None has a control character.
func fieldLines(f render.Field, all bool) []string {
	const mostLines, longestLine = 20, 200
	sign := map[render.ChangeType]string{render.Added: "+ ", render.Removed: "- ", render.Modified: "~ ", render.Reordered: "~ "}[f.Type]
	before, after := valueText(f.Before), valueText(f.After)
	lines := []string{sign + f.Path + ":"}
	switch isShort := !strings.Contains(before+after, "\n"); {
	case f.Type == render.Reordered:
		lines[0] += " the order changes"
	case f.Hidden:
		lines[0] += " " + string(f.Type) + " (hidden)"
	case isShort && f.Type == render.Modified:
		lines[0] += " " + before + " → " + after
	case isShort:
		lines[0] += " " + before + after
	default:
		lines = append(lines, lineDiff(before, after)...)
	}
	if !all && len(lines) > mostLines {
		lines = append(lines[:mostLines], "    … "+phrase.Count(len(lines)-mostLines, "more line"))
	}
	for i, line := range lines {
		if chars := []rune(line); !all && len(chars) > longestLine {
			line = string(chars[:longestLine]) + "…"
		}
		lines[i] = harmless.Line(line)
	}
	return lines
}

// valueText spells a JSON value as YAML does, and a text of several lines as it is. A map or a list ends in a line break.
func valueText(value json.RawMessage) string {
	var text string
	if value == nil || json.Unmarshal(value, &text) == nil && strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		return text
	}
	spelt, _ := yaml.JSONToYAML(value) // It is JSON.
	if isCollection := value[0] == '{' || value[0] == '['; isCollection && len(value) > 2 {
		return string(spelt)
	}
	if line := strings.TrimSuffix(string(spelt), "\n"); !strings.Contains(line, "\n") {
		return line
	}
	return string(value)
}

func lineDiff(before, after string) (lines []string) {
	const context = 1
	ended := func(text string) string { return strings.TrimPrefix(strings.TrimSuffix(text, "\n")+"\n", "\n") }
	before, after = ended(before), ended(after)
	unified, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), context) // The edits are those of this text.
	for i, hunk := range unified.Hunks {
		if i > 0 {
			lines = append(lines, "    …")
		}
		for _, line := range hunk.Lines {
			sign := map[udiff.OpKind]string{udiff.Delete: "-", udiff.Insert: "+", udiff.Equal: " "}[line.Kind]
			lines = append(lines, sign+"   "+strings.TrimSuffix(line.Content, "\n"))
		}
	}
	return lines
}

// ownLines are those of an object's changes that few others share.
func ownLines(o render.Changed, all bool) (lines []string) {
	for _, f := range o.Fields {
		if !f.Shared {
			lines = append(lines, fieldLines(f, all)...)
		}
	}
	return lines
}

// sharers names the objects that have a shared change, a few of them unless all are asked for.
func sharers(s environmentSection, shared render.SharedChange, all bool, code func(string) string) string {
	const few = 3
	var names []string
	for _, o := range s.Changed {
		hasIt := slices.ContainsFunc(o.Fields, func(f render.Field) bool { f.Shared = false; return reflect.DeepEqual(f, shared.Field) })
		if hasIt && (all || len(names) < few) {
			names = append(names, code(label(o.Located)))
		}
	}
	if len(names) < shared.Objects {
		names = append(names, fmt.Sprintf("%d more", shared.Objects-len(names)))
	}
	return inWords(names)
}

func renderDiffText(w io.Writer, result *render.Result, options Options) error {
	s := &sheet{style: options.style()}
	gaps := gapLines(result, options.All, harmless.Line)
	if gaps != nil {
		s.linef("%s\n  %s\n", s.yellow(notCompared), strings.Join(gaps, "\n  "))
	}
	for i, section := range sectionsOf(result.Diff) {
		if i > 0 {
			s.linef("")
		}
		s.linef("%s %s", s.bold(harmless.Line(strings.Join(section.names, ", "))+":"), section.counts())
		s.environmentSection(section, options.All)
	}
	if len(result.Diff.Environments) == 0 {
		s.linef("%s", noChanges(gaps != nil))
	}
	return s.flush(w)
}

func (s *sheet) environmentSection(section environmentSection, all bool) {
	lines := func(lines []string) {
		for _, line := range lines {
			if paint := map[byte]func(string) string{'+': s.green, '-': s.red}[line[0]]; paint != nil {
				line = paint(line)
			}
			s.linef("      %s", line)
		}
	}
	for _, o := range section.Removed {
		s.linef("  %s %s", s.red("removed"), harmless.Line(label(o)))
	}
	for _, o := range section.Added {
		s.linef("  %s   %s", s.green("added"), harmless.Line(label(o)))
	}
	for _, b := range section.Charts {
		s.linef("  chart   %s, in %s", harmless.Line(b.Before+" → "+b.After), users(b, harmless.Line))
	}
	for _, b := range section.Images {
		s.linef("  image   %s, in %s", harmless.Line(b.Before+" → "+b.After), users(b, harmless.Line))
	}
	for _, o := range section.Changed {
		if own := ownLines(o, all); own != nil {
			s.linef("  %s %s", s.yellow("changed"), harmless.Line(label(o.Located)))
			lines(own)
		}
	}
	for _, shared := range section.Shared {
		s.linef("  %s %s: %s", s.yellow("changed"), phrase.Count(shared.Objects, "object"), sharers(section, shared, all, harmless.Line))
		lines(fieldLines(shared.Field, all))
	}
}

// RenderMarkdown writes a comparison as a comment for a pull request. Without All it leaves out what would make a comment
// too long, the changed fields first, and says so.
func RenderMarkdown(w io.Writer, result *render.Result, options Options) error {
	if result.Diff == nil {
		return RenderText(w, result, options)
	}
	head := &sheet{}
	head.linef("## kubelore render")
	gaps := gapLines(result, options.All, commentCode)
	if gaps != nil {
		head.linef("\n%s\n\n- %s", notCompared, strings.Join(gaps, "\n- "))
	}
	if len(result.Diff.Environments) == 0 {
		head.linef("\n%s", noChanges(gaps != nil))
	}
	var items []markdownItem
	for _, section := range sectionsOf(result.Diff) {
		items = append(items, markdownSection(section, options.All)...)
	}
	omitted := 0
	if !options.All {
		omitted = fit(items, commentBytes-head.Len())
	}
	for _, item := range items {
		head.WriteString(item.text)
	}
	if omitted > 0 {
		head.linef("\n%s left out for length; `--verbose` lists all.", phrase.Count(omitted, "more change"))
	}
	return head.flush(w)
}

// markdownItem is a part of a comment. Those of the lowest rank are the last to be left out.
type markdownItem struct {
	text string
	rank int
}

// The ranks.
const (
	rankHeading = iota
	rankRemoved
	rankBump
	rankAdded
	rankFields
)

// fit empties the items for which there is no room, and returns their number.
func fit(items []markdownItem, room int) (omitted int) {
	for rank := range rankFields + 1 {
		for i := range items {
			switch item := &items[i]; {
			case item.rank != rank:
			case len(item.text) <= room:
				room -= len(item.text)
			default:
				item.text = ""
				omitted++
			}
		}
	}
	return omitted
}

func markdownSection(section environmentSection, all bool) (items []markdownItem) {
	add := func(rank int, format string, args ...any) {
		items = append(items, markdownItem{fmt.Sprintf(format+"\n", args...), rank})
	}
	withLines := func(heading string, lines []string) {
		block := &sheet{}
		block.fenced("  ", "diff", strings.Join(lines, "\n"))
		add(rankFields, "- Changed %s\n%s", heading, strings.TrimSuffix(block.String(), "\n"))
	}
	names := make([]string, len(section.names))
	for i, name := range section.names {
		names[i] = commentCode(name)
	}
	add(rankHeading, "\n### %s: %s\n", strings.Join(names, ", "), section.counts())
	for _, o := range section.Removed {
		add(rankRemoved, "- **Removed** %s", commentCode(label(o)))
	}
	for _, o := range section.Added {
		add(rankAdded, "- Added %s", commentCode(label(o)))
	}
	for _, b := range section.Charts {
		add(rankBump, "- Chart %s → %s, in %s", commentCode(b.Before), commentCode(b.After), users(b, commentCode))
	}
	for _, b := range section.Images {
		add(rankBump, "- Image %s → %s, in %s", commentCode(b.Before), commentCode(b.After), users(b, commentCode))
	}
	for _, o := range section.Changed {
		if own := ownLines(o, all); own != nil {
			withLines(commentCode(label(o.Located)), own)
		}
	}
	for _, shared := range section.Shared {
		withLines(phrase.Count(shared.Objects, "object")+": "+sharers(section, shared, all, commentCode), fieldLines(shared.Field, all))
	}
	return items
}
