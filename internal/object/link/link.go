// Package link knows which fields of an object name other objects. A new kind of reference is a row of its table.
package link

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Kind is a kind in its group. The group is "" for all built-in kinds, which have moved between groups.
type Kind struct{ Group, Name string }

// KindOf takes an object's apiVersion and kind.
func KindOf(apiVersion, kind string) Kind {
	group, _, hasGroup := strings.Cut(apiVersion, "/")
	if !hasGroup || isBuiltIn(group) {
		group = ""
	}
	return Kind{group, kind}
}

func isBuiltIn(group string) bool {
	return !strings.Contains(group, ".") || group == "networking.k8s.io" || group == "rbac.authorization.k8s.io"
}

// IsClusterScoped is right for the kinds that references lead to.
func (k Kind) IsClusterScoped() bool { return strings.HasPrefix(k.Name, "Cluster") }

// Row says that a field of some kinds names an object of another.
type Row struct {
	From string // kinds, each like Ingress or keda.sh/ScaledObject, separated by spaces
	Name string // the path of the name. A step may have alternatives, as in a|b, and ends in [] if it is a list.
	To   []Kind // the first is the default, and the others are what it may be mistaken for

	IsTyped bool   // a kind beside the name picks one of To
	Part    string // the path of a key, a port or a listener of the target, from the map that has the name. ^ goes up.

	Doubts     Doubts
	Waits      bool // the object is not applied until the target is ready
	NeedsGrant bool // a target in another namespace must be offered by a ReferenceGrant
}

// Doubts say what is a fault across a whole environment, when a target is not there and something like it is.
type Doubts uint8

// The doubts.
const (
	WrongKind      Doubts = 1 << iota // an object of that name has another of the row's kinds
	WrongNamespace                    // an object of that name, which nothing else uses, is in another namespace
	Typo                              // an object's name is one slip away
	IfUnused                          // WrongKind counts only for an object that nothing else uses, as such names repeat
)

// Link is one use of a row in an object.
type Link struct {
	*Row
	Kind            Kind
	Namespace, Name string // the namespace is "" unless it is written
	IsOptional      bool

	Node  *tree.Node // the name
	Parts []*tree.Node
}

// step is a node of the tree of all the paths that start at a kind.
type step struct {
	next map[string]*step
	row  *Row
}

var starts = sync.OnceValue(func() map[Kind]*step {
	all := map[Kind]*step{}
	for i := range table {
		for from := range strings.FieldsSeq(table[i].From) {
			group, kind, hasGroup := strings.Cut(from, "/")
			if !hasGroup {
				group, kind = "", from
			}
			all[Kind{group, kind}] = all[Kind{group, kind}].with(stepsOf(table[i].Name), &table[i])
		}
	}
	return all
})

func stepsOf(path string) []string { return strings.Split(strings.ReplaceAll(path, "[]", ""), ".") }

// with accepts nil.
func (s *step) with(path []string, row *Row) *step {
	s = cmp.Or(s, &step{next: map[string]*step{}})
	if len(path) == 0 {
		s.row = row
		return s
	}
	for key := range strings.SplitSeq(path[0], "|") {
		s.next[key] = s.next[key].with(path[1:], row)
	}
	return s
}

// Has reports whether a kind has rows of its own, apart from those for Pods.
func Has(kind Kind) bool { return starts()[kind] != nil }

// In lists the links of an object, in the order in which they are written.
func In(root *tree.Node, kind Kind) (links []Link) {
	if template := PodTemplate(root, kind.Name); template != nil {
		links = starts()[Kind{Name: anyPod}].collect(links, template.Get("spec"))
	}
	return starts()[kind].collect(links, root)
}

func (s *step) collect(links []Link, n *tree.Node) []Link {
	switch {
	case s == nil:
	case s.row != nil:
		if l, ok := s.row.linkAt(n); ok {
			links = append(links, l)
		}
	case n.Kind == tree.List:
		for i := range n.Items {
			links = s.collect(links, &n.Items[i])
		}
	default:
		for i := range n.Items {
			links = s.next[n.Items[i].Key].collect(links, &n.Items[i])
		}
	}
	return links
}

// linkAt returns false for a name that is missing, or that is of a kind which the row does not know.
func (row *Row) linkAt(name *tree.Node) (Link, bool) {
	beside := name.Parent
	l := Link{Row: row, Kind: row.To[0], Name: name.Str(), Node: name, IsOptional: beside.Get("optional").True()}
	if name.Key == "name" {
		l.Namespace = beside.Get("namespace").Str()
	}
	if row.IsTyped {
		kind, group := cmp.Or(beside.Get("kind").Str(), l.Kind.Name), beside.Get("group").Str()
		if apiVersion := beside.Get("apiVersion").Str(); apiVersion != "" {
			group = KindOf(apiVersion, kind).Group
		}
		i := slices.IndexFunc(row.To, func(k Kind) bool { return k.Name == kind && (isBuiltIn(group) || group == k.Group) })
		if i < 0 {
			return l, false
		}
		l.Kind = row.To[i]
	}
	if row.Part != "" {
		l.Parts = nodesAt(beside, stepsOf(row.Part))
	}
	return l, l.Name != ""
}

func nodesAt(n *tree.Node, path []string) (nodes []*tree.Node) {
	switch {
	case n == nil:
		return nil
	case len(path) == 0:
		return []*tree.Node{n}
	case path[0] == "^":
		return nodesAt(n.Parent, path[1:])
	case n.Kind == tree.List:
		for i := range n.Items {
			nodes = append(nodes, nodesAt(&n.Items[i], path)...)
		}
		return nodes
	}
	for key := range strings.SplitSeq(path[0], "|") {
		nodes = append(nodes, nodesAt(n.Get(key), path[1:])...)
	}
	return nodes
}

// PodTemplate is the node that has the metadata and the spec of an object's Pods, or nil. Operators' workloads have one too.
func PodTemplate(root *tree.Node, kind string) *tree.Node {
	template := root
	switch kind {
	case "Pod":
	case "PodTemplate":
		template = root.Get("template")
	case "CronJob":
		template = root.At("spec", "jobTemplate", "spec", "template")
	default:
		template = root.At("spec", "template")
	}
	if !template.At("spec", "containers").Is(tree.List) {
		return nil
	}
	return template
}
