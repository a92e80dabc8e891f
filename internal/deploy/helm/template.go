package helm

import (
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// template is one file of a chart. It is read when a finding needs it, and has no lines if it lies in an archive.
type template struct {
	path    string
	files   *rendered.Files
	standIn *rendered.Place // for one that is no file of the user's

	once  sync.Once
	lines []string
}

func (t *template) start() rendered.Place {
	if t.standIn != nil {
		return *t.standIn
	}
	return rendered.Start(t.path)
}

// locate looks for the keys of a spot's path, one after another, in the text of the template. Helm keeps no map from
// output to source, so this finds the deepest key that the template spells out. It also gives the text that made the
// spot, and says whether the template itself spells what is at fault.
func (t *template) locate(o *rendered.Object, s rendered.Spot) (place rendered.Place, text string, spelt bool) {
	if t.standIn != nil {
		return *t.standIn, "", false
	}
	t.once.Do(func() {
		var data []byte
		if t.files.Fence.Admit(t.path) == nil {
			data, _ = os.ReadFile(t.path)
		}
		t.lines = strings.Split(string(data), "\n")
	})
	place = o.Home
	line, column, reached := t.follow(o.Kind, o.Way(s.Node))
	place.Line, place.Column, text = line, column, t.lines[line-1]
	if line < len(t.lines) && strings.HasPrefix(strings.TrimSpace(t.lines[line]), "{{") && !rendered.IsScalar(reached) {
		return place, text + t.lines[line], reached == s.Node && s.AtKey && len(s.Missing) == 0
	}
	return place, text, reached == s.Node && (s.AtKey || !strings.Contains(text, "{{"))
}

func (t *template) follow(kind string, way []*tree.Node) (line, column int, reached *tree.Node) {
	at := max(0, slices.IndexFunc(t.lines, func(line string) bool { return strings.TrimSpace(line) == "kind: "+kind }))
	for at > 0 && !strings.HasPrefix(t.lines[at-1], "---") {
		at--
	}
	line, column = at+1, 1
	for _, step := range way {
		if step.Parent.Kind == tree.List && reached == step.Parent && step.Items != nil {
			reached = step
		}
		if name := step.Get("name"); step.Parent.Kind == tree.List && name != nil {
			if found, _ := t.find(at, "name", name.Text, 0); found >= 0 {
				for at = found; at > line && !strings.HasPrefix(strings.TrimSpace(t.lines[at]), "- "); {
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

// find returns the first line from one on that sets a key, to a value and in a column where those are given.
func (t *template) find(from int, key, value string, column int) (line, foundColumn int) {
	for i := from; i < len(t.lines); i++ {
		text := strings.TrimLeft(t.lines[i], " -")
		rest, ok := cutKey(text, key)
		at := len(t.lines[i]) - len(text) + 1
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
	for _, text := range t.lines[min(parent+1, line):line] {
		trimmed := strings.TrimSpace(text)
		if trimmed == "" || trimmed[0] == '#' || strings.HasPrefix(trimmed, "{{") {
			continue
		}
		if strings.HasPrefix(text, "---") || (hasParent && indent(text) <= indent(t.lines[parent])) {
			return false
		}
	}
	return true
}
