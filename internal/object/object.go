// Package object is what a repository deploys, as one value: a [Deployment] has environments, an [Environment] has
// renderings, and a [Rendering] has objects. It also pairs and compares the objects of two deployments.
//
// An [Object] knows where each of its values was written. A deployer takes objects in and gives new ones out, whose
// Locator asks the old ones. So a finding in the output of a chart can lead through a HelmRelease, a substitution and
// an inline patch to the line that somebody changed. Nothing is traced until there is a finding.
package object

import (
	"cmp"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Object is one document, or one item of a List. It was written in a file or in a string of another object, or a
// deployer made it. A document that is no Kubernetes object is an Object too, and its Entry says what it is.
type Object struct {
	finding.Ref

	Home     Place            // where the object starts in the file that it came from
	Origin   finding.Origin   // what the object is called in that file
	Source   string           // the template or kustomization that made the object
	Releases finding.Releases // the releases for which it was made; 0 for all

	HasUnknowns bool // some values are not known here, and are spelt ${LIKE_THIS}
	Incomplete  bool // a part of what the object is made from is not known, so it may lack fields
	// Volatile lists the fields whose values are random, or come from the time or from the cluster. They hold stand-ins,
	// which say nothing about whether the field changes.
	Volatile []fieldpath.Path
	// StandInName is the name of the Helm release that made the object, if that name is only a guess.
	StandInName string

	// Locator says where a node was written. It is nil for an object of a file, whose nodes know their own positions.
	Locator func(Spot) Place

	document *document
	entry    int // among those of the document
	made     bool
	purpose  purpose
}

// Spot is a node of an object's tree.
type Spot struct {
	Node    *tree.Node
	AtKey   bool
	Missing fieldpath.Path // what should be below the node, and is not
}

// New is one object that a deployer has made. Its text is parsed only if somebody looks into it.
func New(ref finding.Ref, text []byte) *Object {
	return &Object{Ref: ref, document: &document{chunk: tree.Chunk{Text: text, Line: 1}}, made: true}
}

// Parse reads the objects of one document that a deployer has made. A List has several, and comments alone have none.
func Parse(text []byte) []*Object {
	chunk := tree.Chunk{Text: text, Line: 1}
	objects := newDocument(chunk, manifest.Group{Entries: manifest.Read(chunk)}).objects("")
	for _, o := range objects {
		o.made = true
	}
	return objects
}

// Rewritten is the object with another text, from which it takes its type and name. The caller gives it a Locator.
func (o *Object) Rewritten(text []byte) *Object {
	next := *o
	next.document, next.entry, next.made = New(o.Ref, text).document, 0, true
	next.Ref, next.purpose = refOf(next.Entry()), purposeOf(next.Entry(), "")
	return &next
}

// refOf copies the names, which would otherwise keep the parser's copy of the whole text in memory.
func refOf(e *manifest.Entry) finding.Ref {
	return finding.Ref{APIVersion: strings.Clone(e.APIVersion), Kind: strings.Clone(e.Kind), Namespace: e.Namespace, Name: e.Name}
}

// IsRendered reports whether a deployer made the object's text, which then is not the text of any file.
func (o *Object) IsRendered() bool { return o.made }

// Entry says whether the document is an object, and if it is not, what is wrong with it.
func (o *Object) Entry() *manifest.Entry { return &o.document.parsed()[o.entry] }

// Root is the object's tree, which nobody may change. It is an empty tree if the text does not parse.
func (o *Object) Root() *tree.Node { return cmp.Or(o.Entry().Root, &tree.Node{}) }

// Spec is a field of the object's spec, or nil.
func (o *Object) Spec(keys ...string) *tree.Node { return o.Root().Get("spec").At(keys...) }

// Group is the object's API group.
func (o *Object) Group() string {
	if group, _, ok := strings.Cut(o.APIVersion, "/"); ok {
		return group
	}
	return ""
}

// Is reports whether the object is of a kind, in any version of a group.
func (o *Object) Is(group, kind string) bool { return o.Kind == kind && o.Group() == group }

// Label is how the object is named in a message.
func (o *Object) Label() string { return o.Kind + " " + cmp.Or(o.Name, "without a name") }

// Text is the object as YAML or JSON.
func (o *Object) Text() []byte {
	if o.document.isShared {
		return o.Root().JSON()
	}
	return o.document.chunk.Text
}

// WithType is the object as JSON. It has an apiVersion and a kind even if it is an item of a typed list.
func (o *Object) WithType() []byte {
	root := o.Root()
	if root.Get("kind") != nil {
		return root.JSON()
	}
	typed := *root
	typed.Items = append([]tree.Node{{Kind: tree.String, Key: "apiVersion", Text: o.APIVersion}, {Kind: tree.String, Key: "kind", Text: o.Kind}}, root.Items...)
	return typed.JSON()
}

// Chunk is the text in which the positions of the object's nodes count. Other items of a List may share it.
func (o *Object) Chunk() tree.Chunk { return o.document.chunk }

// MayBeSecret reports whether the lines of the object's chunk must never be shown.
func (o *Object) MayBeSecret() bool {
	o.document.parsed()
	return o.document.mayBeSecret
}

// Locate says where a node was written.
func (o *Object) Locate(s Spot) Place {
	if o.Locator != nil {
		return o.Locator(s)
	}
	place := o.Home
	place.Line, place.Column = s.Position()
	place.Exact = true
	return place
}

// Position is that of the node's key where the spot is about the key or about something missing below it.
func (s Spot) Position() (line, column int) {
	if s.Node.KeyLine != 0 && (s.AtKey || len(s.Missing) > 0) {
		return int(s.Node.KeyLine), int(s.Node.KeyColumn)
	}
	return int(s.Node.Line), int(s.Node.Column)
}

// At is where a node's value was written, or for nil where the object was.
func (o *Object) At(n *tree.Node) Place {
	if n == nil {
		return o.Home
	}
	return o.Locate(Spot{Node: n, AtKey: len(n.Items) > 0})
}

// Way lists the nodes from below the object's root down to n.
func (o *Object) Way(n *tree.Node) []*tree.Node { return o.Root().Follow(n.PathFrom(o.Root())) }

// IsVolatile reports whether a field is one of Volatile, or lies above or below one.
func (o *Object) IsVolatile(path fieldpath.Path) bool {
	for _, volatile := range o.Volatile {
		if volatile.Overlaps(path) {
			return true
		}
	}
	return false
}
