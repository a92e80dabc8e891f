package kustomize

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// source is a file that went into a build.
type source struct {
	name      string
	data      []byte
	documents []document
}

type document struct {
	manifest.Entry
	file     string
	index    int
	chunk    tree.Chunk
	comments *manifest.Comments
	shown    bool // its lines hold no secret
}

func newSource(name string, data []byte) *source {
	s := &source{name: name, data: data}
	for chunk := range tree.Chunks(data) {
		entries, comments := manifest.Read(chunk), manifest.CommentsOf(chunk)
		shown := len(entries) == 1 && !entries[0].MayBeSecret(chunk)
		for _, e := range entries {
			s.documents = append(s.documents, document{e, name, len(s.documents), chunk, comments, shown})
		}
	}
	return s
}

type appliedPatch struct {
	Patch
	file   string // real
	inline *source
}

// tracer finds where the parts of one built object were written.
type tracer struct {
	*build
	text       []byte
	kind, name string
	base       document // without a root for an object that was generated or downloaded
	line       int
	root       *tree.Node
}

func newTracer(b *build, from *source, text []byte, kind, name string) *tracer {
	t := &tracer{build: b, text: text, kind: kind, name: name, base: document{file: from.name}, line: 1}
	// Prefixes and suffixes may have been added to the name, so the longest that it contains wins.
	best := -1
	for _, doc := range from.documents {
		score := 0
		if strings.Contains(name, doc.Name) {
			score = 1 + len(doc.Name)
		}
		if doc.Kind == kind && score > best {
			t.base, t.line, best = doc, doc.Line(), score
		}
	}
	if t.base.Root == nil && len(from.documents) > 0 {
		t.base.comments = from.documents[0].comments
		for _, generator := range field(from.documents[0].Root, kind+"Generator").List() {
			if strings.Contains(name, field(&generator, "name").Str()) {
				t.line = int(generator.Line)
			}
		}
	}
	return t
}

func (t *tracer) trace(f *finding.Finding) bool {
	if t.root == nil {
		docs, _ := tree.ParseAll(t.text)
		t.root = new(tree.Node)
		if len(docs) > 0 {
			t.root = docs[0].Root
		}
	}
	way := t.root.Follow(fieldpath.Parse(f.Field))
	atKey := len(way) > 0 && int(way[len(way)-1].KeyLine) == f.Line && int(way[len(way)-1].KeyColumn) == f.Column
	doc, node, exact := t.writtenAt(way, atKey)
	f.File, f.Index, f.Line, f.Column, f.Source = doc.file, doc.index, t.line, 1, t.path
	if node != nil {
		f.Line, f.Column = int(node.Line), int(node.Column)
		if node.KeyLine != 0 && (atKey || !exact) {
			f.Line, f.Column = int(node.KeyLine), int(node.KeyColumn)
		}
	}
	if line := doc.chunk.LineText(f.Line); exact && doc.shown && f.Snippet.Text != "" && len(line) <= 200 && utf8.Valid(line) {
		f.Snippet.Text, f.Snippet.Offset, f.Snippet.Rendered = string(line), f.Column-1, false
	}
	return doc.comments == nil || !doc.comments.Ignores(f.Rule, f.Line)
}

// writtenAt prefers the last patch that gave a scalar its value. A map or a list belongs to the base, if the base has it.
func (t *tracer) writtenAt(way []*tree.Node, atKey bool) (doc document, node *tree.Node, exact bool) {
	node, depth := counterpart(t.base.Root, way)
	if len(way) == 0 {
		return t.base, node, false
	}
	last := way[len(way)-1]
	same := func(n *tree.Node) bool { return atKey || last.Items != nil || bytes.Equal(n.JSON(), last.JSON()) }
	if depth == len(way) && same(node) {
		return t.base, node, true
	}
	for _, patch := range t.patches {
		for _, candidate := range t.documentsOf(patch) {
			if operation := operationOn(candidate.Root, way); operation != nil {
				return candidate, operation, false
			}
			if n, reached := counterpart(candidate.Root, way); reached == len(way) && same(n) {
				return candidate, n, true
			}
		}
	}
	return t.base, node, false
}

// documentsOf returns the documents of a patch that may apply to the object.
func (t *tracer) documentsOf(patch appliedPatch) []document {
	from := patch.inline
	if from == nil {
		from = t.sources[patch.file]
	}
	if from == nil {
		return nil
	}
	if patch.Targeted {
		matches := func(pattern, text string) bool {
			ok, _ := regexp.MatchString(pattern, text)
			return ok
		}
		if matches(patch.TargetKind, t.kind) && (matches(patch.TargetName, t.name) || matches(patch.TargetName, t.base.Name)) {
			return from.documents
		}
		return nil
	}
	return slices.DeleteFunc(slices.Clone(from.documents), func(d document) bool { return d.Kind != t.kind || !strings.Contains(t.name, d.Name) })
}

// counterpart goes the same way through another tree, as far as it can, and says how many steps that was.
func counterpart(n *tree.Node, way []*tree.Node) (*tree.Node, int) {
	for depth, step := range way {
		next := n.Get(step.Key)
		if step.Parent.Kind == tree.List {
			next = sameItem(n.List(), step)
		}
		if next == nil {
			return n, depth
		}
		n = next
	}
	return n, len(way)
}

// sameItem goes by the keys on which lists are merged, since a patch reorders them.
func sameItem(items []tree.Node, item *tree.Node) *tree.Node {
	index := item.Index()
	for _, key := range []string{"mountPath", "containerPort", "port", "name"} {
		id := item.Get(key)
		if id == nil {
			continue
		}
		has := func(n tree.Node) bool { return n.Get(key) != nil && n.Get(key).Text == id.Text }
		if index < len(items) && has(items[index]) {
			return &items[index]
		}
		if i := slices.IndexFunc(items, has); i >= 0 {
			return &items[i]
		}
		return nil
	}
	if index < len(items) {
		return &items[index]
	}
	return nil
}

// operationOn finds the last operation of a JSON patch that writes at or above the end of the way.
func operationOn(patch *tree.Node, way []*tree.Node) *tree.Node {
	operations := patch.List()
	for i := len(operations) - 1; i >= 0; i-- {
		path := operations[i].Get("path")
		steps := strings.Split(path.Str(), "/")[1:]
		matches := len(steps) > 0 && len(steps) <= len(way) && operations[i].Get("op").Str() != "test"
		for depth := 0; matches && depth < len(steps); depth++ {
			if step := way[depth]; step.Parent.Kind == tree.List {
				matches = steps[depth] == "-" || steps[depth] == strconv.Itoa(step.Index())
			} else {
				matches = strings.NewReplacer("~1", "/", "~0", "~").Replace(steps[depth]) == step.Key
			}
		}
		if matches {
			return path
		}
	}
	return nil
}
