// Package rendered is what all renderers share: objects that know where each of their values was written.
//
// A renderer takes such objects in and gives new ones out, whose Locate asks the old. So a finding in the output of a
// chart can lead through a HelmRelease, a substitution and an inline patch to the line that somebody changed.
package rendered

import (
	"cmp"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Object is one document: of a file, of a string in another document, or made by a renderer.
type Object struct {
	APIVersion, Kind, Namespace, Name string

	Text     []byte           // of one that was made
	Home     Place            // where it starts, in the file that it came from
	Origin   finding.Origin   // what it is called there
	Source   string           // the template or kustomization that made it
	Releases finding.Releases // for which it was made; 0 for any

	HasUnknowns bool // some of its values are not known here, and are spelt ${LIKE_THIS}
	Incomplete  bool // a part of what it is made from is not known, so it may lack fields

	Locate func(Spot) Place

	root func() *tree.Node
}

// Spot is a node of an object's tree.
type Spot struct {
	Node    *tree.Node
	AtKey   bool
	Missing fieldpath.Path // what should be below it, and is not
}

// New is an object that a renderer has made. Its text is parsed only if somebody looks into it.
func New(text []byte) *Object {
	return &Object{Text: text, root: sync.OnceValue(func() *tree.Node {
		if docs, _ := tree.ParseAll(text); len(docs) > 0 {
			return docs[0].Root
		}
		return new(tree.Node)
	})}
}

// Rewritten is the object with another text, from which it takes its type and name. The caller gives it a Locate.
func (o *Object) Rewritten(text []byte) *Object {
	next := *o
	next.Text, next.root = text, New(text).root
	next.Identify()
	return &next
}

// Identify reads the object's type and name from its tree.
func (o *Object) Identify() {
	root := o.Root()
	o.APIVersion, o.Kind = root.Get("apiVersion").Str(), root.Get("kind").Str()
	o.Namespace, o.Name = root.At("metadata", "namespace").Str(), root.At("metadata", "name").Str()
}

// Root is the object's tree, which nobody may change.
func (o *Object) Root() *tree.Node { return o.root() }

// Spec is a field of the object's spec, or nil.
func (o *Object) Spec(keys ...string) *tree.Node { return o.Root().Get("spec").At(keys...) }

// At is where a node's value was written, or for nil where the object was.
func (o *Object) At(n *tree.Node) Place {
	if n == nil {
		return o.Home
	}
	return o.Locate(Spot{Node: n, AtKey: len(n.Items) > 0})
}

// Way lists the nodes from below the object's root down to n.
func (o *Object) Way(n *tree.Node) []*tree.Node { return o.Root().Follow(n.PathFrom(o.Root())) }

// Stream hands the object over to be judged.
func (o *Object) Stream() input.Stream {
	stream := input.Bytes(o.Home.File, o.Text)
	stream.Rendered = &input.Rendering{
		Releases: o.Releases, Index: o.Home.Index, Line: o.Home.Line, Trace: o.trace, PassPlaceholders: o.HasUnknowns,
		Incomplete: o.Incomplete,
	}
	return stream
}

func (o *Object) trace(f *finding.Finding) bool {
	path := fieldpath.Parse(f.Field)
	way := o.Root().Follow(path)
	spot := Spot{Node: o.Root(), Missing: path[len(way):]}
	if len(way) > 0 {
		spot.Node = way[len(way)-1]
		spot.AtKey = int(spot.Node.KeyLine) == f.Line && int(spot.Node.KeyColumn) == f.Column
	}
	lacks := len(spot.Missing) > 0
	if o.Incomplete && lacks || o.HasUnknowns && !lacks && len(way) > 0 && hingesOnUnknown(f, spot) {
		return false
	}
	place := o.Locate(spot)
	f.Origin, f.Origin.Shared, f.Source = o.Origin, place.Shared, o.Source
	place.move(f)
	return !place.ignores(f.Rule) && !o.Home.ignoresWhole(f.Rule)
}

// hingesOnUnknown reports whether a finding could go away once the unknown values are filled in.
func hingesOnUnknown(f *finding.Finding, spot Spot) bool {
	if IsUnknown(spot.Node.Key) {
		return true
	}
	aboutTheField := f.Cause != 0 || f.Rule == "unknown-field"
	return !aboutTheField && Find(spot.Node, func(n *tree.Node) bool { return IsUnknown(n.Str()) }) != nil
}

// Label is how the object is named in a message.
func (o *Object) Label() string { return o.Kind + " " + cmp.Or(o.Name, "without a name") }
