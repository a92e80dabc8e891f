package source

import (
	"bytes"
	"errors"
	"fmt"
	"hash/maphash"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// Nearly all of a CRD is its schemas, and most runs need those of few kinds. A CRD's outline is the rest.

// leastOutlined is the size from which it pays to read a file's outline first. Smaller ones are read whole.
const leastOutlined = 32 << 10

const schemaKey = "openAPIV3Schema:"

// sparing reads some schemas late or never. A nil one reads them all.
type sparing struct {
	wanted func(*openapi.Document) bool // nil to read each when it is first used

	seed   maphash.Seed
	wholes sync.Map // from the hash of a CRD's text to a func() (*openapi.Document, error)

	mu      sync.Mutex
	schemas map[uint64][]*openapi.Schema // most of which all releases of a series have
}

// Only has the opener read the schemas of just the CRDs that a test picks by their outline, and each distinct one once.
// The kinds of the others have no fields. None keeps its CRD's text, or its lines.
func (o *Opener) Only(wanted func(outline *openapi.Document) bool) {
	o.sparing = &sparing{wanted: wanted, seed: maphash.MakeSeed(), schemas: map[uint64][]*openapi.Schema{}}
}

// Lazily has the opener read the schemas of a large CRD on disk when they are first used. See [openapi.KindData.Fault].
func (o *Opener) Lazily() { o.sparing = &sparing{} }

// parse leaves all that is out of the ordinary to [openapi.Parse], which also words the errors.
func (s *sparing) parse(f file, data []byte) (*openapi.Document, error) {
	if s == nil || s.wanted == nil && !f.onDisk || len(data) < leastOutlined || !bytes.Contains(data, []byte(schemaKey)) {
		return openapi.Parse(f.name, data)
	}
	var docs []*openapi.Document
	for chunk := range tree.Chunks(data) {
		doc, err := openapi.Parse(f.name, withoutSchemas(chunk.Text))
		switch {
		case errors.Is(err, openapi.ErrNoSpec) && chunk.Err == nil:
			continue
		case err != nil || slices.ContainsFunc(slices.Collect(doc.Kinds()), func(k *openapi.Kind) bool { return !k.Custom() }):
			return openapi.Parse(f.name, data)
		case s.wanted == nil:
			completeLater(doc, f)
		case s.wanted(doc):
			if doc, err = s.whole(f.name, chunk.Text); err != nil {
				return openapi.Parse(f.name, data)
			}
		default:
			forgetText(doc)
		}
		docs = append(docs, doc)
	}
	if docs == nil {
		return openapi.Parse(f.name, data)
	}
	return openapi.Merge(docs...), nil
}

// withoutSchemas drops the lines that lie below each schema's key in block-style YAML.
func withoutSchemas(text []byte) (outline []byte) {
	for {
		at := bytes.Index(text, []byte(schemaKey))
		end := bytes.IndexByte(text[max(at, 0):], '\n')
		if at < 0 || end < 0 {
			return append(outline, text...)
		}
		line := text[bytes.LastIndexByte(text[:at], '\n')+1 : at+end]
		outline, text = append(outline, text[:at+end+1]...), text[at+end+1:]
		if string(bytes.TrimSpace(line)) != schemaKey {
			continue
		}
		deeper := bytes.Repeat([]byte(" "), bytes.Index(line, []byte(schemaKey))+1)
		for below := range bytes.Lines(text) {
			if !bytes.HasPrefix(below, deeper) && len(bytes.TrimSpace(below)) > 0 && bytes.TrimSpace(below)[0] != '#' {
				break
			}
			text = text[len(below):]
		}
	}
}

// completeLater makes the kinds of an outline read their file again when more of them is asked for.
func completeLater(outline *openapi.Document, f file) {
	for k := range outline.Kinds() {
		data := k.Data()
		whole, outlined := sync.OnceValues(func() (*openapi.KindData, error) { return reread(f, k) }), *data
		orOutline := func() *openapi.KindData {
			if found, err := whole(); err == nil {
				return found
			}
			return &outlined
		}
		data.Schema, data.CRD = func() *openapi.Schema { return orOutline().Schema() }, func() []byte { return orOutline().CRD() }
		data.Fault = func() error {
			_, err := whole()
			return err
		}
	}
}

// reread parses the last CRD in a file that has a kind.
func reread(f file, k *openapi.Kind) (*openapi.KindData, error) {
	data, err := f.read()
	if err != nil {
		return nil, err
	}
	for _, chunk := range slices.Backward(slices.Collect(tree.Chunks(data))) {
		if outline, _ := openapi.Parse(f.name, withoutSchemas(chunk.Text)); outline == nil || outline.Kind(k.APIVersion(), k.Name()) == nil {
			continue
		}
		doc, err := openapi.Parse(f.name, append(bytes.Repeat([]byte("\n"), chunk.Line-1), chunk.Text...))
		if err != nil {
			return nil, err
		}
		if found := doc.Kind(k.APIVersion(), k.Name()); found != nil {
			return found.Data(), nil
		}
	}
	return nil, fmt.Errorf("%s has changed since it was read", f.name)
}

func (s *sparing) whole(name string, text []byte) (*openapi.Document, error) {
	parse, _ := s.wholes.LoadOrStore(maphash.Bytes(s.seed, text), sync.OnceValues(func() (*openapi.Document, error) {
		doc, err := openapi.Parse(name, text)
		if err != nil {
			return nil, err
		}
		forgetText(doc)
		s.mu.Lock()
		defer s.mu.Unlock()
		for k := range doc.Kinds() {
			s.shareBelow(k.Data().Schema())
		}
		return doc, nil
	}))
	return parse.(func() (*openapi.Document, error))()
}

// forgetText frees the trees, which are twenty times the size of their text.
func forgetText(doc *openapi.Document) {
	for k := range doc.Kinds() {
		k.Data().CRD = func() []byte { return nil }
	}
}

// shareBelow replaces each schema below one by an equal one that was met before, wherever that was written.
func (s *sparing) shareBelow(schema *openapi.Schema) {
	d := schema.Data()
	d.Description, d.Line = strings.Clone(d.Description), 0
	d.Items, d.Values = s.share(d.Items), s.share(d.Values)
	for i := range d.Properties {
		d.Properties[i].Schema = s.share(d.Properties[i].Schema)
	}
}

func (s *sparing) share(schema *openapi.Schema) *openapi.Schema {
	if schema == nil {
		return nil
	}
	s.shareBelow(schema)
	d := schema.Data()
	var key maphash.Hash
	key.SetSeed(s.seed)
	maphash.WriteComparable(&key, [...]any{d.Digest, d.Type, d.Items, d.Values})
	for _, property := range d.Properties {
		maphash.WriteComparable(&key, property)
	}
	alike := s.schemas[key.Sum64()]
	if i := slices.IndexFunc(alike, func(other *openapi.Schema) bool { return reflect.DeepEqual(other, schema) }); i >= 0 {
		return alike[i]
	}
	const mostAlike = 16
	if len(alike) < mostAlike {
		s.schemas[key.Sum64()] = append(alike, schema)
	}
	return schema
}
