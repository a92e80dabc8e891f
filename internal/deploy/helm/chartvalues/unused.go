package chartvalues

import (
	"iter"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Reads says which values the templates of a chart can read in one Helm release.
type Reads struct {
	chart *Chart
	root  *usage
}

// Reads also counts what the texts in the values of a Helm release read, where the chart passes them to tpl.
func (c *Chart) Reads(values ...valueMap) Reads { return Reads{c, c.analysis().with(values...).root} }

// at follows a path as far as the first place that is open. The cursor is empty if nothing reads the path.
func (r Reads) at(path fieldpath.Path) (at cursor, isSpeltOut bool) {
	at = cursor{r.root}
	for _, step := range path {
		if at.isOpen() {
			return at, false
		}
		at = at.step(step)
	}
	return at, true
}

// Has reports whether a template is known to read a path, by its name or as a part of something above it.
func (r Reads) Has(path fieldpath.Path) bool {
	at, isSpeltOut := r.at(path)
	return len(at) > 0 && !at.isUnknown() && (isSpeltOut || at.isWhole())
}

// MayHave is like Has, and also true where the templates could not be followed.
func (r Reads) MayHave(path fieldpath.Path) bool {
	at, _ := r.at(path)
	return len(at) > 0
}

// Paths yields the paths that templates spell out, each before those below it. Index 0 stands for any item or entry.
func (r Reads) Paths() iter.Seq[fieldpath.Path] {
	return func(yield func(fieldpath.Path) bool) { r.root.yieldPaths(nil, yield) }
}

func (u *usage) yieldPaths(path fieldpath.Path, yield func(fieldpath.Path) bool) bool {
	for _, name := range (cursor{u}).names() {
		below := append(slices.Clip(path), fieldpath.Key(name))
		if entry := u.keys[name]; entry.isNeeded && (!yield(below) || !entry.yieldPaths(below, yield)) {
			return false
		}
	}
	return u.each == nil || u.each.yieldPaths(append(slices.Clip(path), fieldpath.Index(0)), yield)
}

// Unused is a key that is set, and that no template can read.
type Unused struct {
	Node *tree.Node
	Path fieldpath.Path

	Meant      fieldpath.Path // what was probably meant, or nil
	IsMisspelt bool           // Meant differs only by a typo
	IsWrapper  bool           // the keys in it would be read if they stood in its place

	IsDefault    bool // values.yaml has the key too
	IsOfSubchart bool // it lies below the key of a subchart
}

// Unused lists the outermost keys of some values that no template can read. The values are one of the layers that make up
// all the values of a Helm release.
func (r Reads) Unused(values *tree.Node, all valueMap) []Unused {
	s := unusedSearch{Reads: r, top: values}
	s.visit(values, cursor{r.root}, all, r.chart.defaults())
	return s.found
}

type unusedSearch struct {
	Reads
	top   *tree.Node
	found []Unused
}

// visit is given the same place in the layer, in all the values, and in the defaults. The last two are nil within a list.
func (s *unusedSearch) visit(n *tree.Node, at cursor, all, defaults valueMap) {
	if at.isOpen() {
		return
	}
	for i := range n.Items {
		entry := &n.Items[i]
		next := at.step(fieldpath.Step{Key: entry.Key, IsIndex: n.Kind == tree.List})
		if len(next) > 0 {
			s.visit(entry, next, tableAt(all, []string{entry.Key}), tableAt(defaults, []string{entry.Key}))
			continue
		}
		if n.Kind == tree.List {
			return
		}
		if strings.Contains(entry.Key, "{{") { // tpl may make any key of it.
			continue
		}
		u := Unused{Node: entry, Path: entry.PathFrom(s.top)}
		_, u.IsDefault = defaults[entry.Key]
		u.IsOfSubchart = len(u.Path) > 1 && s.chart.top.subchart(u.Path[0].Key) != nil
		s.guess(&u, at)
		mayBeAlone := len(defaults) == 0 && !hasReadKey(n, all, at) || slices.ContainsFunc(at, func(u *usage) bool { return u.losesKeys })
		makesItTrue := mayBeAlone && at.isTested() && n != s.top
		if (u.IsMisspelt || !makesItTrue) && !s.chart.requires(u.Path) {
			s.found = append(s.found, u)
		}
	}
}

// hasReadKey reports whether a map has a key that is read. If it has none, any key matters to a template that asks
// whether the map is empty.
func hasReadKey(n *tree.Node, all valueMap, at cursor) bool {
	return slices.ContainsFunc(at.names(), func(name string) bool { return n.Get(name) != nil || all[name] != nil })
}

// guess looks for what was meant: a key with a typo, the same key on another level, or a key with a similar name.
func (s *unusedSearch) guess(u *Unused, at cursor) {
	key, parent := u.Node.Key, u.Path[:len(u.Path)-1]
	names := slices.DeleteFunc(at.names(), func(name string) bool { return !at.step(fieldpath.Key(name)).isNeeded() })
	unset := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return u.Node.Parent.Get(name) != nil })
	beside := func(name string) fieldpath.Path { return append(slices.Clip(parent), fieldpath.Key(name)) }
	plain := strings.NewReplacer("-", "", "_", "").Replace(key)
	near := suggest.Closest(plain, names)
	if near != "" && suggest.IsSlip(plain, near) {
		u.Meant, u.IsMisspelt = beside(near), true
		return
	}
	u.Meant = s.otherLevel(u)
	if u.Meant != nil {
		return
	}
	entries := u.Node.Entries()
	isUnreadHere := func(entry tree.Node) bool { return !slices.Contains(names, entry.Key) }
	isNamedAsWrapper := key == s.chart.top.name || key == "values" || key == "Values"
	u.IsWrapper = len(entries) > 0 && isNamedAsWrapper && !isUnreadHere(entries[0]) || len(entries) > 2 && !slices.ContainsFunc(entries, isUnreadHere)
	if near == "" {
		near = suggest.SameStem(key, unset)
	}
	if near != "" && !u.IsWrapper {
		u.Meant = beside(near)
	}
}

// otherLevel finds the one place where a key would be read if its path had more keys, or fewer, or if its dots were levels.
func (s *unusedSearch) otherLevel(u *Unused) fieldpath.Path {
	last := len(u.Path) - 1
	if keys := splitPath(u.Node.Key); len(keys) > 1 {
		nested := slices.Clone(u.Path[:last])
		for _, key := range keys {
			nested = append(nested, fieldpath.Key(key))
		}
		if s.Has(nested) {
			return nested
		}
	}
	var underSubchart, shorter, longer []fieldpath.Path
	for i := range u.Path {
		if i < last && !u.Path[i].IsIndex {
			shorter = append(shorter, slices.Delete(slices.Clone(u.Path), i, i+1))
		}
		above, _ := s.at(u.Path[:i])
		for _, name := range above.names() {
			path := slices.Insert(slices.Clone(u.Path), i, fieldpath.Key(name))
			if !above.spells(path[i:]) {
				continue
			}
			if slices.ContainsFunc(above.step(fieldpath.Key(name)), func(u *usage) bool { return u.isScope }) {
				underSubchart = append(underSubchart, path)
			} else {
				longer = append(longer, path)
			}
		}
	}
	for _, paths := range [][]fieldpath.Path{underSubchart, shorter, longer} {
		paths = slices.DeleteFunc(paths, func(path fieldpath.Path) bool { return !s.fits(u.Node, path) })
		if len(paths) == 1 {
			return paths[0]
		}
	}
	return nil
}

// fits reports whether templates name the last key of a path, and would read something of a node that stood there.
func (r Reads) fits(n *tree.Node, path fieldpath.Path) bool {
	parent, isSpeltOut := r.at(path[:len(path)-1])
	last := path[len(path)-1]
	if !isSpeltOut || !parent.spells(fieldpath.Path{last}) {
		return false
	}
	at := parent.step(last)
	isRead := func(entry tree.Node) bool { return len(at.step(fieldpath.Key(entry.Key))) > 0 }
	return at.isOpen() || len(n.Entries()) == 0 || slices.ContainsFunc(n.Entries(), isRead)
}
