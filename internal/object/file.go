package object

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Loader parses each file of a file system at most once. It is safe for concurrent use.
type Loader struct {
	*files.FS

	opened *sync.Map // from a path to its *File
}

// NewLoader starts with no file parsed.
func NewLoader(fs *files.FS) *Loader { return &Loader{fs, &sync.Map{}} }

// Over is a loader for another view of the same contents, with which it shares the files that are parsed.
func (l *Loader) Over(view *files.FS) *Loader { return &Loader{view, l.opened} }

// File is a file as a stream of documents, which are parsed when they are first needed.
type File struct {
	*files.File

	parse    sync.Once
	objects  []*Object
	isParsed atomic.Bool

	vet     sync.Once
	tooMuch error
}

// NewFile is a file that is in memory, and in no file system.
func NewFile(name string, data []byte) *File {
	return &File{File: &files.File{Path: name, Name: name, Data: data, IsStream: true}}
}

// With is the same file with other contents.
func (f *File) With(data []byte) *File {
	content := *f.File
	content.Data = data
	return &File{File: &content}
}

// Open gives the one File of some content, without parsing it.
func (l *Loader) Open(content *files.File) *File {
	file, _ := l.opened.LoadOrStore(content.Path, &File{File: content})
	return file.(*File)
}

// Load reads and parses a file for a deployer. The error is a *LimitError if the file passes a limit on input,
// which another library might not notice until the memory is gone.
func (l *Loader) Load(name string) (*File, error) {
	content, err := l.Read(name)
	if errors.Is(err, files.ErrTooLarge) {
		return nil, &LimitError{err.Error()}
	} else if err != nil {
		return nil, err
	}
	file := l.Open(content)
	file.vet.Do(func() {
		if fault := file.pastLimit(); fault != nil {
			file.tooMuch = &LimitError{fmt.Sprintf("%s:%d: %s", file.Name, fault.Line, fault.Cause)}
		}
	})
	return file, file.tooMuch
}

// Start is the first line of a file, which need not exist.
func (l *Loader) Start(path string) Place {
	return Place{File: l.Name(path), Path: path, Line: 1, Column: 1}
}

// LimitError says which limit on input was passed.
type LimitError struct{ Message string }

func (e *LimitError) Error() string { return e.Message }

// pastLimit also looks where our parser does not: past a syntax error, into a value that a repeated key replaces, and
// into the strings that kustomize parses as YAML.
func (f *File) pastLimit() *tree.Error {
	hasHiddenText, hasInlineYAML := false, false
	for _, o := range f.Objects() {
		e := o.Entry()
		if e.Class == manifest.Malformed && e.Err.Limit {
			return e.Err
		}
		hasHiddenText = hasHiddenText || e.Root == nil || len(e.Slips) > 0
		hasInlineYAML = hasInlineYAML || e.Class != manifest.Object || e.APIVersion == "builtin" || e.Kind == "Kustomization" || e.Kind == "Component"
	}
	if hasHiddenText {
		return tree.CheckAliases(f.Data, hasInlineYAML)
	}
	var fault *tree.Error
	for i := 0; hasInlineYAML && fault == nil && i < len(f.objects); i++ {
		Find(f.objects[i].Root(), func(n *tree.Node) bool {
			if fault = tree.CheckAliases([]byte(n.Str()), true); fault != nil {
				fault.Line = int(n.Line)
			}
			return fault != nil
		})
	}
	return fault
}

// Objects lists all the documents of the file, with the items of a List one by one.
func (f *File) Objects() []*Object {
	f.parseOnce(true)
	return f.objects
}

func (f *File) parseOnce(keepsTrees bool) {
	f.parse.Do(func() {
		for chunk := range tree.Chunks(f.Data) {
			for group := range f.Groups(chunk) {
				f.objects = append(f.objects, group...)
				if !keepsTrees && len(group) > 0 {
					group[0].FreeTree()
				}
			}
		}
		for i, o := range f.objects {
			o.Home.Index = i
		}
		f.isParsed.Store(true)
	})
}

// IsParsed reports whether Objects has been called.
func (f *File) IsParsed() bool { return f.isParsed.Load() }

// Groups parses one chunk of the file, a large List in several groups. The file keeps none of the objects, so a large
// input can be judged without holding its trees. They do not know their Home.Index.
func (f *File) Groups(chunk tree.Chunk) iter.Seq[[]*Object] {
	return func(yield func([]*Object) bool) {
		for group := range manifest.Groups(chunk) {
			d := newDocument(chunk, group)
			objects := d.objects(f.Name)
			for i, o := range objects {
				o.Home = Place{File: f.Name, Path: f.Path, Line: group.Entries[i].Line(), Column: 1, document: d}
				o.Origin.File, o.Origin.Namespace, o.Origin.Name = f.Name, o.Namespace, o.Name
			}
			if !yield(objects) {
				return
			}
		}
	}
}

// First is the first document, or nil.
func (f *File) First() *Object {
	if len(f.Objects()) == 0 {
		return nil
	}
	return f.objects[0]
}

// Root is the tree of the first document, or nil.
func (f *File) Root() *tree.Node {
	if first := f.First(); first != nil {
		return first.Root()
	}
	return nil
}

// Start is the file's first line.
func (f *File) Start() Place { return Place{File: f.Name, Path: f.Path, Line: 1, Column: 1} }

// Whole is the place of a string that is all of the file. As for a literal block, that is the line before its first.
func (f *File) Whole() Place {
	text := &document{chunk: tree.Chunk{Text: f.Text(), Line: 1}, isShared: true}
	return Place{File: f.Name, Path: f.Path, Column: 1, Exact: true, document: text}
}

// Assignment is the place of the value in a line like KEY=value.
func (f *File) Assignment(key string) (Place, bool) {
	place := f.Whole()
	for line := range bytes.Lines(f.Text()) {
		place.Line++
		if bytes.HasPrefix(line[indent(line):], []byte(key+"=")) {
			place.Column = indent(line) + len(key) + 2
			return place, true
		}
	}
	return Place{}, false
}
