package object

import (
	"slices"
	"sync"

	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// document is the text between two separators, or a part of a large List. It is parsed when it is first needed.
type document struct {
	chunk    tree.Chunk
	parse    func() []manifest.Entry // nil for manifest.Read of the chunk
	isShared bool                    // the text is more than that of one object

	mu          sync.Mutex
	entries     []manifest.Entry
	mayBeSecret bool
	comments    *manifest.Comments
}

func newDocument(chunk tree.Chunk, group manifest.Group) *document {
	d := &document{chunk: chunk, parse: group.Again}
	d.setEntries(group.Entries)
	d.isShared = len(d.entries) != 1 || d.entries[0].Root != nil && d.entries[0].Root.Parent != nil
	return d
}

func (d *document) setEntries(entries []manifest.Entry) {
	d.entries = entries
	d.mayBeSecret = slices.ContainsFunc(entries, func(e manifest.Entry) bool { return e.MayBeSecret(d.chunk) })
}

// objects takes the name of the document's file, or "".
func (d *document) objects(file string) []*Object {
	objects := make([]*Object, len(d.entries))
	for i := range objects {
		objects[i] = &Object{Ref: refOf(&d.entries[i]), document: d, entry: i, purpose: purposeOf(&d.entries[i], file)}
	}
	return objects
}

// parsed has at least one entry.
func (d *document) parsed() []manifest.Entry {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.entries != nil:
		return d.entries
	case d.parse != nil:
		d.setEntries(d.parse())
	default:
		d.setEntries(manifest.Read(d.chunk))
	}
	if d.entries == nil {
		d.entries = []manifest.Entry{{Class: manifest.NotManifest, Root: &tree.Node{Line: 1, Column: 1}}}
	}
	return d.entries
}

// ignores reports whether a kubelore:ignore comment covers a line. The line 0 stands for the whole document. It accepts nil.
func (d *document) ignores(rule string, line int) bool {
	if d == nil {
		return false
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.comments == nil {
		d.comments = manifest.CommentsOf(d.chunk)
	}
	return d.comments.Ignores(rule, line)
}

// IsParsed reports whether the object's tree is in memory.
func (o *Object) IsParsed() bool {
	o.document.mu.Lock()
	defer o.document.mu.Unlock()
	return o.document.entries != nil
}

// FreeTree frees the object's tree, which takes twenty times the memory of its text, and the trees of the List items
// beside it. They are parsed again if they are needed again. Only the caller that had the object parsed may free it,
// since a deployer may hold nodes of any other.
func (o *Object) FreeTree() {
	o.document.mu.Lock()
	defer o.document.mu.Unlock()
	o.document.entries = nil
}

// IsInList reports whether the object's chunk holds more than the object.
func (o *Object) IsInList() bool { return o.document.isShared }

// SharesText reports whether two objects lie in one document, as the items of a List do.
func (o *Object) SharesText(other *Object) bool { return o.document == other.document }
