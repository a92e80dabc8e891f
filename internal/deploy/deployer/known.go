package deployer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Reference names an object, with its namespace filled in.
type Reference struct{ Kind, Namespace, Name string }

// ReferenceAt reads a reference in one of an object's nodes.
func ReferenceAt(o *object.Object, n *tree.Node) Reference {
	return Reference{n.Get("kind").Str(), cmp.Or(n.Get("namespace").Str(), o.Namespace), n.Get("name").Str()}
}

// Known is the objects that have been rendered so far from one entry point. It does not change while jobs run.
// The zero value is empty.
type Known struct {
	byName map[[2]string][]*object.Object // by kind and name
	byKind map[string][]*object.Object
	crds   map[string][]*object.Object // by the group that they define
	groups []string                    // the keys of crds, in the order in which they came
}

// Add makes an object known.
func (k *Known) Add(o *object.Object) {
	if k.byName == nil {
		k.byName, k.byKind, k.crds = map[[2]string][]*object.Object{}, map[string][]*object.Object{}, map[string][]*object.Object{}
	}
	key := [2]string{o.Kind, o.Name}
	k.byName[key], k.byKind[o.Kind] = append(k.byName[key], o), append(k.byKind[o.Kind], o)
	if group := GroupDefinedBy(o); group != "" {
		if k.crds[group] == nil {
			k.groups = append(k.groups, group)
		}
		k.crds[group] = append(k.crds[group], o)
	}
}

// GroupDefinedBy is the group of a CRD's resources, or "" for any other object.
func GroupDefinedBy(o *object.Object) string {
	if !o.Is("apiextensions.k8s.io", "CustomResourceDefinition") {
		return ""
	}
	_, group, _ := strings.Cut(o.Name, ".")
	return group
}

// Find returns the last object that fits a reference, or nil. An object without a namespace is taken to be in any.
func (k *Known) Find(r Reference) (found *object.Object) {
	for _, o := range k.Named(r.Kind, r.Name) {
		if o.Namespace == r.Namespace || found == nil && (o.Namespace == "" || r.Namespace == "") {
			found = o
		}
	}
	return found
}

// Named lists the objects of a kind and a name, in any namespace.
func (k *Known) Named(kind, name string) []*object.Object { return k.byName[[2]string{kind, name}] }

// OfKind lists the objects of a kind, in any group.
func (k *Known) OfKind(kind string) []*object.Object { return k.byKind[kind] }

// Groups lists the API groups that the known CRDs define, in the order in which they became known.
func (k *Known) Groups() []string { return k.groups }

// apisOf lists what discovery would show of a group, as group/version and as group/version/Kind.
func (k *Known) apisOf(group string) (apis []string) {
	for _, crd := range k.crds[group] {
		for _, version := range crd.Spec("versions").List() {
			name := group + "/" + version.Get("name").Str()
			if version.Get("served").True() {
				apis = append(apis, name, name+"/"+crd.Spec("names", "kind").Str())
			}
		}
	}
	slices.Sort(apis)
	return slices.Compact(apis)
}
