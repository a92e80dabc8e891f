package catalog

import (
	"cmp"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/openapi"
)

// Complete adds to a release's OpenAPI file, which has just been read, what such files leave out:
// which kinds are served and deprecated, their short names, and the values of enums.
func (c *Catalog) Complete(doc *openapi.Document, release finding.Release) {
	known := c.Document(release)
	enums := &enumCopier{from: known, seen: map[*openapi.Schema]bool{}}
	for k := range doc.Kinds() {
		data, theirs := k.Data(), known.Kind(k.APIVersion(), k.Name())
		if k.Custom() || data.Completed || k.File() == "" {
			continue
		}
		if theirs != nil {
			data.Completed, data.Served, data.Deprecated = true, theirs.Served(), theirs.Deprecated()
			data.Plural, data.Scope, data.ShortNames = cmp.Or(data.Plural, theirs.Plural()), cmp.Or(data.Scope, theirs.Scope()), theirs.ShortNames()
		}
		read := data.Schema
		data.Schema = sync.OnceValue(func() *openapi.Schema {
			enums.mu.Lock()
			defer enums.mu.Unlock()
			enums.into(read())
			return read()
		})
	}
}

// enumCopier changes each definition once, before any kind that holds it is handed out.
type enumCopier struct {
	from *openapi.Document
	mu   sync.Mutex
	seen map[*openapi.Schema]bool
}

func (e *enumCopier) into(s *openapi.Schema) {
	object := s.Element()
	identity := cmp.Or(object.Definition(), object)
	if object.NumProperties() == 0 || e.seen[identity] {
		return
	}
	e.seen[identity] = true
	known := e.from.Definition(object.Name())
	for name, field := range object.Properties() {
		e.into(field)
		if known == nil || known.Property(name) == nil || field.Element().Type() != "string" || len(field.Element().Enum()) > 0 {
			continue
		}
		if theirs := known.Property(name); len(theirs.Element().Enum()) > 0 {
			to, from := field.Data(), theirs.Data()
			to.Enum, to.Items = from.Enum, from.Items
		}
	}
}
