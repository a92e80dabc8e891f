package refdoc

import (
	"github.com/kubelore/kubelore/internal/schema/embedded"
	"github.com/kubelore/kubelore/openapi"
)

// known recognises a Kubernetes type that is better linked than repeated.
func (b *builder) known(object *openapi.Schema, m Member) embedded.Type {
	inner := m.Schema.Element()
	switch {
	case b.Layout == Declarations, b.isRoot(object) && inner.Name() == "" && (m.Name == "spec" || m.Name == "status"):
		return embedded.Type{}
	case b.isStandardMetadata(object, m):
		return embedded.ObjectMeta
	case inner.Name() == "":
		return embedded.Recognise(object, m.Name, m.Schema)
	}
	home, _ := splitDefinition(b.Kind.Schema().Name())
	if pkg, _ := splitDefinition(inner.Name()); pkg == home || inner.NumProperties() == 0 {
		return embedded.Type{}
	}
	return embedded.ByName(inner.Name())
}

// linkKnown makes a row of the paths or the flat layout a link to Kubernetes' own reference, if that is asked for and it can be.
func (b *builder) linkKnown(f *Field, object *openapi.Schema, m Member) bool {
	if !b.LinkKnown {
		return false
	}
	known := b.known(object, m)
	if known == (embedded.Type{}) {
		return false
	}
	f.Type, f.URL = goType(m.Schema, "Kubernetes "+known.String()), known.URL()
	if b.Layout == Flat {
		f.Type = typeScript{object: known.Name, record: "Record"}.spell(m.Schema)
		if m.Schema.Element().NumProperties() == 0 {
			f.Type = known.Name
		}
	}
	return true
}
