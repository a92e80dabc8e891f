package chartvalues

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"
)

// templateSet is the parsed templates of a chart and of its subcharts, which share one set of names.
type templateSet struct {
	// byName has every definition of a name. Which of them wins depends on the subcharts that are switched on.
	byName   map[string][]*parse.Tree
	executed map[*unit][]*parse.Tree // the files that Helm executes
	isBroken bool                    // one of the files does not parse
}

// fileBody is the name of the tree for what a text has outside its definitions.
const fileBody = "\x00"

// parseText gives the trees of a text by name, or nil if it does not parse.
func parseText(text string) map[string]*parse.Tree {
	trees, t := map[string]*parse.Tree{}, parse.New(fileBody)
	t.Mode = parse.SkipFuncCheck
	if _, err := t.Parse(text, "", "", trees); err != nil {
		return nil
	}
	return trees
}

func parseTemplates(units []*unit) *templateSet {
	set := &templateSet{byName: map[string][]*parse.Tree{}, executed: map[*unit][]*parse.Tree{}}
	parsed := map[string]map[string]*parse.Tree{} // Subcharts often bring the same library.
	for _, u := range units {
		for _, name := range slices.Sorted(maps.Keys(u.files)) {
			isPartial := strings.HasPrefix(path.Base(name), "_")
			if !strings.HasPrefix(name, "templates/") || u.isLibrary && !isPartial {
				continue
			}
			trees, isKnown := parsed[string(u.files[name])]
			if !isKnown {
				text := string(u.files[name])
				trees = parseText(text)
				parsed[text] = trees
			}
			set.isBroken = set.isBroken || trees == nil
			set.define(path.Join(u.path, name), trees)
			if body := trees[fileBody]; body != nil && !isPartial {
				set.executed[u] = append(set.executed[u], body)
			}
		}
	}
	return set
}

func (s *templateSet) define(file string, trees map[string]*parse.Tree) {
	for name, tree := range trees {
		if name == fileBody {
			name = file
		}
		if !slices.Contains(s.byName[name], tree) {
			s.byName[name] = append(s.byName[name], tree)
		}
	}
}

// named lists the templates that a name with holes may stand for.
func (s *templateSet) named(name string) (trees []*parse.Tree) {
	if !strings.Contains(name, hole) {
		return s.byName[name]
	}
	for _, match := range matching(name, s.byName) {
		trees = append(trees, s.byName[match]...)
	}
	return trees
}

// matching lists, in order, the keys of a map that a text with holes may stand for.
func matching[V any](text string, in map[string]V) (keys []string) {
	pattern, err := regexp.Compile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(text), hole, ".*") + "$")
	for key := range in {
		if err != nil || pattern.MatchString(key) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
