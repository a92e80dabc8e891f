package judge

import (
	"slices"
	"strconv"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Find follows a path as Kubernetes' libraries spell it, like spec.ports[0].name or labels[a.b/c], to its end
// or to the first absent field. It also returns the subscripts that the path gives that field; see Fault.Below.
//
// Keys may hold dots, so the object says where each step ends. For an absent field declares does, unless it is nil.
func (v Value) Find(path string, declares func(parent *tree.Node, key string) bool) (Value, fieldpath.Path) {
	if path == "<nil>" || path == "" {
		return v, nil
	}
	if path[0] != '.' && path[0] != '[' {
		path = "." + path
	}
	for path != "" {
		next, rest := longestStep(v.n, path)
		if next == nil {
			return v.absent(path, declares)
		}
		v, path = v.child(next), rest
	}
	return v, nil
}

func longestStep(n *tree.Node, path string) (next *tree.Node, rest string) {
	items := n.List()
	for key, after := range fieldpath.Heads(path) {
		if entry := n.Get(key); entry != nil {
			next, rest = entry, after
		} else if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(items) {
			return &items[i], after
		}
	}
	return next, rest
}

func (v Value) absent(path string, declares func(*tree.Node, string) bool) (Value, fieldpath.Path) {
	if !v.n.Is(tree.Map) {
		return v, nil
	}
	var name, rest string
	for key, after := range fieldpath.Heads(path) {
		if name == "" || (declares != nil && declares(v.n, key)) {
			name, rest = key, after
		}
	}
	var subscripts fieldpath.Path
	for rest != "" && rest[0] == '[' {
		var step fieldpath.Step
		step, rest = fieldpath.Cut(rest)
		subscripts = append(subscripts, step)
	}
	return v.Get(name), subscripts
}

// Below moves a fault at an absent field to a place under it. It accepts nil.
func (f *Fault) Below(steps fieldpath.Path) {
	if f != nil {
		f.Path = slices.Concat(f.Path, steps)
	}
}

// TypeField is where findings about the API point: apiVersion or kind. An item of a typed list has no such field.
func (j *Judge) TypeField(name string) Value {
	if n := j.Root.Get(name); n != nil {
		return j.At(n, j.Catalog.All)
	}
	return j.At(j.Root, j.Catalog.All)
}

// ReportAt reports at a path, or at as much of it as the object has.
func (j *Judge) ReportAt(path fieldpath.Path, in finding.Releases, r *rule.Rule, message string) *Fault {
	n, way := j.Root, j.Root.Follow(path)
	if len(way) > 0 {
		n = way[len(way)-1]
	}
	fault := j.At(n, in).Report(r, "%s", message)
	if fault != nil {
		fault.Path, fault.AtKey = path, fault.AtKey || len(way) < len(path)
	}
	return fault
}
