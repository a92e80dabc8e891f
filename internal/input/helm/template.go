package helm

import (
	"os"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// template is one file of a chart. It is read when a finding needs it, and has no lines if it lies in an archive.
type template struct {
	path  string
	lines []string
}

func (t *template) stream(v variant) input.Stream {
	stream := input.Bytes(t.path, v.text)
	stream.Rendered = &input.Rendering{Releases: v.releases, Index: v.index, Line: 1, Trace: func(f *finding.Finding) bool {
		f.Source = v.source
		f.Line, f.Column = t.locate(v.text, f)
		return true
	}}
	return stream
}

// locate looks for the keys of a finding's path, one after another, in the text of the template. Helm keeps
// no map from output to source, so this finds the deepest key that the template spells out.
func (t *template) locate(rendered []byte, f *finding.Finding) (line, column int) {
	if t.lines == nil {
		data, _ := os.ReadFile(t.path)
		t.lines = strings.Split(string(data), "\n")
	}
	docs, err := tree.ParseAll(rendered)
	if err != nil || len(docs) == 0 {
		return 1, 1
	}
	at := max(0, slices.IndexFunc(t.lines, func(line string) bool { return strings.TrimSpace(line) == "kind: "+f.Kind }))
	for at > 0 && !strings.HasPrefix(t.lines[at-1], "---") {
		at--
	}
	line, column = at+1, 1
	for _, step := range docs[0].Root.Follow(fieldpath.Parse(f.Field)) {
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
			at, line, column = found, found+1, foundColumn
		}
	}
	return line, column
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
