package helm

import (
	"slices"
	"strings"
	"sync"

	"helm.sh/helm/v4/pkg/chart/common"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// template is one file of a chart, as it was written.
type template struct {
	part   *part
	source string // what Helm calls it, starting with the name of the top chart
	file   *common.File

	split      sync.Once
	splitLines []string
}

func (t *template) isExecutable() bool { return strings.HasPrefix(t.file.Name, "templates/") }

func (t *template) lines() []string {
	t.split.Do(func() { t.splitLines = strings.Split(string(t.file.Data), "\n") })
	return t.splitLines
}

// locate looks for the keys of a spot's path, one after another, in the text of the template. Helm keeps no map from
// output to source, so this finds the deepest key that the template spells out. It also gives the text that made the
// spot, and says whether the template itself spells what is at fault.
func (t *template) locate(o *object.Object, home object.Place, s object.Spot) (place object.Place, text string, spelt bool) {
	if t.part.standIn != nil {
		return home, "", false
	}
	place = home
	line, column, reached := t.follow(o, o.Way(s.Node))
	place.Line, place.Column, text = line, column, t.lines()[line-1]
	if line < len(t.lines()) && strings.HasPrefix(strings.TrimSpace(t.lines()[line]), "{{") && !object.IsScalar(reached) {
		return place, text + t.lines()[line], reached == s.Node && s.AtKey && len(s.Missing) == 0
	}
	return place, text, reached == s.Node && (s.AtKey || !strings.Contains(text, "{{"))
}

func (t *template) follow(o *object.Object, way []*tree.Node) (line, column int, reached *tree.Node) {
	at := t.lineOfObject(o)
	for at > 0 && !strings.HasPrefix(t.lines()[at-1], "---") {
		at--
	}
	line, column = at+1, 1
	for _, step := range way {
		if step.Parent.Kind == tree.List && reached == step.Parent && step.Items != nil {
			reached = step
		}
		if name := step.Get("name"); step.Parent.Kind == tree.List && name != nil {
			if found, _ := t.find(at, "name", name.Text, 0); found >= 0 {
				for at = found; at > line && !strings.HasPrefix(strings.TrimSpace(t.lines()[at]), "- "); {
					at--
				}
			}
		} else if step.Parent.Kind == tree.Map {
			found, foundColumn := t.find(at, step.Key, step.Text, int(step.KeyColumn))
			if found < 0 || !t.nested(line-1, found, step.Parent.Parent != nil) {
				found, foundColumn = t.find(at, step.Key, "", int(step.KeyColumn))
			}
			if found < 0 || !t.nested(line-1, found, step.Parent.Parent != nil) {
				break
			}
			at, line, column, reached = found, found+1, foundColumn, step
		}
	}
	return line, column, reached
}

// lineOfObject is the index of a line in the object's document: the one that spells its name, or else its kind.
func (t *template) lineOfObject(o *object.Object) int {
	first := max(0, slices.IndexFunc(t.lines(), func(line string) bool { return strings.TrimSpace(line) == "kind: "+o.Kind }))
	kind := ""
	for i, line := range t.lines()[first:] {
		if rest, isKind := strings.CutPrefix(line, "kind: "); isKind {
			kind = strings.TrimSpace(rest)
		} else if kind == o.Kind && strings.TrimRight(line, " \r") == "  name: "+o.Name {
			return first + i
		}
	}
	return first
}

// find returns the first line from one on that sets a key, to a value and in a column where those are given.
func (t *template) find(from int, key, value string, column int) (line, foundColumn int) {
	for i := from; i < len(t.lines()); i++ {
		text := strings.TrimLeft(t.lines()[i], " -")
		rest, ok := cutKey(text, key)
		at := len(t.lines()[i]) - len(text) + 1
		if ok && (column == 0 || at == column) && (value == "" || strings.Trim(rest, " \r\"'") == value) {
			return i, at
		}
	}
	return -1, 0
}

// cutKey takes a key, bare or in quotes, and its colon off the start of a text.
func cutKey(text, key string) (rest string, ok bool) {
	for _, quote := range []string{"", `"`, "'"} {
		if rest, ok := strings.CutPrefix(text, quote+key+quote+":"); ok {
			return rest, true
		}
	}
	return "", false
}

// nested reports whether a line still lies under the key on an earlier one, or at the top, in the same document.
func (t *template) nested(parent, line int, hasParent bool) bool {
	indent := func(text string) int { return len(text) - len(strings.TrimLeft(text, " -")) }
	for _, text := range t.lines()[min(parent+1, line):line] {
		trimmed := strings.TrimSpace(text)
		if trimmed == "" || trimmed[0] == '#' || strings.HasPrefix(trimmed, "{{") {
			continue
		}
		if strings.HasPrefix(text, "---") || (hasParent && indent(text) <= indent(t.lines()[parent])) {
			return false
		}
	}
	return true
}
