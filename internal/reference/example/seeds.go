package example

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

//go:embed seeds.yaml
var seedsYAML []byte

var seeds = sync.OnceValue(func() *tree.Node {
	docs, _ := tree.ParseAll(seedsYAML) // A test uses every entry.
	return docs[0].Root
})

// seedOf finds what a built-in type should have beyond its required fields, or nil.
func seedOf(s *openapi.Schema) *tree.Node {
	parts := strings.Split(s.Name(), ".")
	if !strings.HasPrefix(s.Name(), "io.k8s.") {
		return nil
	}
	return cmp.Or(seeds().Get(strings.Join(parts[len(parts)-2:], ".")), seeds().Get(parts[len(parts)-1]))
}

// seededManifest is a small manifest of a kind from an OpenAPI file, which does not state the server's rules.
func seededManifest(k *openapi.Kind) *yaml.Node {
	root, seed := refdoc.Root(k), seedOf(k.Schema())
	out := mapping()
	set(out, "apiVersion", text(k.APIVersion()))
	set(out, "kind", text(k.Name()))
	switch metadata := seed.Get("metadata"); {
	case metadata == nil:
		named := mapping()
		set(named, "name", text("example"))
		set(out, "metadata", named)
	case metadata.Is(tree.Map):
		set(out, "metadata", toYAML(metadata))
	}
	new(grower).fields(out, root, seed, []string{"apiVersion", "kind", "metadata"}, 0)
	return out
}

// grower counts the values that it makes, since types that require each other multiply.
type grower struct{ made int }

// grow makes a value from a seed, which may be nil, and from what the schema requires.
func (g *grower) grow(s *openapi.Schema, seed *tree.Node, depth int) *yaml.Node {
	const maxDepth, maxValues = 12, 1000 // A type can require itself.
	g.made++
	goOn := depth < maxDepth && g.made < maxValues
	switch {
	case s.NumProperties() > 0 && goOn:
		if len(seed.Entries()) == 0 {
			seed = seedOf(s)
		}
		out := mapping()
		g.fields(out, s, seed, nil, depth)
		return out
	case s.Items() != nil && goOn:
		out := sequence()
		for i := range seed.List() {
			out.Content = append(out.Content, g.grow(s.Items(), &seed.Items[i], depth+1))
		}
		if seed == nil {
			out.Content = append(out.Content, g.grow(s.Items(), nil, depth+1))
		}
		return out
	case seed != nil:
		return toYAML(seed)
	}
	return plainValue(s)
}

func (g *grower) fields(out *yaml.Node, object *openapi.Schema, seed *tree.Node, done []string, depth int) {
	var names []string
	for _, entry := range seed.Entries() {
		if field := object.Property(entry.Key); field != nil && !field.Deprecated() {
			names = append(names, entry.Key)
		}
	}
	for _, name := range append(names, object.Required()...) {
		if field := object.Property(name); field != nil && !slices.Contains(done, name) {
			set(out, name, g.grow(field, seed.Get(name), depth+1))
			done = append(done, name)
		}
	}
}

func plainValue(s *openapi.Schema) *yaml.Node {
	for _, raw := range append(s.Enum(), s.Default(), s.Example()) {
		if docs, err := tree.ParseAll(raw); err == nil && len(docs) == 1 {
			return toYAML(docs[0].Root)
		}
	}
	switch {
	case s.Type() == "integer" || s.Type() == "number" || s.IntOrString():
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "1"}
	case s.Type() == "boolean":
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "true"}
	case s.Type() == "array":
		return sequence()
	case s.Type() != "string":
		return mapping()
	case s.Format() == "date-time":
		return text("2024-01-01T00:00:00.000000Z")
	case s.Format() == "byte":
		return text("ZXhhbXBsZQ==")
	}
	return text("example")
}
