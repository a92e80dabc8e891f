package catalog

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/finding"
)

// Type is one definition across releases.
//
// In types.txt it is a line with its name, then a line for itself (named ".") and one for each field:
//
//	<tab>name<tab>shape=releases;…<tab>digest=releases;…
//
// A digest that ends in ! is of a description that says deprecated.
type Type struct {
	Name   string
	Self   Field
	Fields []Field // by name
}

// Field is one property across releases.
type Field struct {
	Name             string
	Shapes, Wordings []Variant
}

// In is the releases that have the field.
func (f *Field) In() finding.Releases {
	var in finding.Releases
	for _, v := range f.Shapes {
		in |= v.In
	}
	return in
}

// Field returns a field, or nil.
func (t *Type) Field(name string) *Field {
	if i, ok := t.search(name); ok {
		return &t.Fields[i]
	}
	return nil
}

func (t *Type) search(name string) (int, bool) {
	return slices.BinarySearchFunc(t.Fields, name, func(f Field, name string) int {
		return strings.Compare(f.Name, name)
	})
}

// Type decodes a definition on first use. It is nil for an unknown name.
func (c *Catalog) Type(name string) *Type {
	if load := c.types[name]; load != nil {
		return load()
	}
	return nil
}

// TypeNames lists the definitions of all releases.
func (c *Catalog) TypeNames() []string { return slices.Sorted(maps.Keys(c.types)) }

// prefixes are left out of names inside the catalog. The first that matches counts.
var prefixes = [...]struct{ long, short string }{
	{"io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.", "apiextensions."},
	{"io.k8s.kube-aggregator.pkg.apis.apiregistration.", "apiregistration."},
	{"io.k8s.apimachinery.pkg.apis.meta.", "meta."},
	{"io.k8s.apimachinery.pkg.", "machinery."},
	{"io.k8s.api.", ""},
}

// ShortName is the catalog's name for a definition: core.v1.Pod for io.k8s.api.core.v1.Pod.
func ShortName(name string) string {
	for _, p := range prefixes {
		if rest, ok := strings.CutPrefix(name, p.long); ok {
			return p.short + rest
		}
	}
	return "/" + name
}

// LongName undoes ShortName.
func LongName(name string) string {
	if rest, ok := strings.CutPrefix(name, "/"); ok {
		return rest
	}
	for _, p := range prefixes {
		if rest, ok := strings.CutPrefix(name, p.short); ok {
			return p.long + rest
		}
	}
	return name
}

func indexTypes(text string) map[string]func() *Type {
	types := make(map[string]func() *Type, 2048)
	for block := range strings.SplitSeq(text, "\n\n") {
		if name, lines, ok := strings.Cut(block, "\n"); ok {
			types[name] = sync.OnceValue(func() *Type { return decodeType(name, lines) })
		}
	}
	return types
}

func decodeType(name, lines string) *Type {
	t := &Type{Name: name}
	for line := range strings.SplitSeq(lines, "\n") {
		name, rest, _ := strings.Cut(strings.TrimPrefix(line, "\t"), "\t")
		shapes, wordings, _ := strings.Cut(rest, "\t")
		f := Field{name, decodeVariants(shapes), decodeVariants(wordings)}
		if name == "." {
			t.Self = f
		} else {
			t.Fields = append(t.Fields, f)
		}
	}
	return t
}

func decodeVariants(text string) []Variant {
	var variants []Variant
	for part := range strings.SplitSeq(text, ";") {
		if i := strings.LastIndexByte(part, '='); i >= 0 {
			in, _ := finding.ParseReleases(part[i+1:]) // A test holds decoding to encoding.
			variants = append(variants, Variant{part[:i], in})
		}
	}
	return variants
}

func (c *Catalog) encodeTypes() []byte {
	var out bytes.Buffer
	for _, name := range c.TypeNames() {
		t := c.Type(name)
		out.WriteString(name + "\n")
		for _, f := range append([]Field{t.Self}, t.Fields...) {
			line := "\t" + f.Name + "\t" + encodeVariants(f.Shapes) + "\t" + encodeVariants(f.Wordings)
			out.WriteString(strings.TrimRight(line, "\t") + "\n")
		}
		out.WriteString("\n")
	}
	return out.Bytes()
}

func encodeVariants(variants []Variant) string {
	var parts []string
	byAge := func(a, b Variant) int { return int(a.In.Oldest()) - int(b.In.Oldest()) }
	for _, v := range slices.SortedFunc(slices.Values(variants), byAge) {
		parts = append(parts, v.Value+"="+v.In.String())
	}
	return strings.Join(parts, ";")
}
