package conformance

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// Mutator makes objects that differ from a seed by one edit. It aims evenly at
// the fields of types, not at places in objects, so rare fields get their share.
type Mutator struct {
	random *rand.Rand
	sites  map[string][]site   // by type and field
	values map[string][]string // what the seeds hold, as JSON, by type and field and by field alone
	keys   []string
}

// site is a place in a seed where a value is, or where the schema allows one.
type site struct {
	seed   *tree.Node
	parent *tree.Node
	node   *tree.Node // nil where the field is absent
	name   string
	schema *openapi.Schema
}

// NewMutator indexes the seeds. Custom resources among them need their CRDs.
func NewMutator(seed uint64, objects []json.RawMessage, crds *openapi.Document) (*Mutator, error) {
	m := &Mutator{random: rand.New(rand.NewPCG(seed, 0)), sites: map[string][]site{}, values: map[string][]string{}}
	known, docs := catalog.Embedded(), map[finding.Release]*openapi.Document{}
	for _, object := range objects {
		parsed, err := tree.ParseAll(object)
		if err != nil {
			return nil, err
		}
		root, doc := parsed[0].Root, crds
		apiVersion, name := root.Get("apiVersion").Str(), root.Get("kind").Str()
		if api := known.API(apiVersion, name); api != nil {
			r := cmp.Or((api.Present() & known.Measured).Newest(), api.Present().Newest())
			docs[r] = cmp.Or(docs[r], known.Document(r))
			doc = docs[r]
		}
		if doc != nil && doc.Kind(apiVersion, name) != nil {
			m.index(root, root, doc.Kind(apiVersion, name).Schema(), apiVersion+" "+name)
		}
	}
	m.keys = slices.Sorted(maps.Keys(m.sites))
	if len(m.keys) == 0 {
		return nil, errors.New("no seed is of a known kind")
	}
	return m, nil
}

func (m *Mutator) index(seed, n *tree.Node, schema *openapi.Schema, key string) {
	add := func(key, name string, child *tree.Node, schema *openapi.Schema) {
		m.sites[key] = append(m.sites[key], site{seed, n, child, name, schema})
		if child != nil {
			m.values[key] = append(m.values[key], string(child.JSON()))
			m.values[name] = append(m.values[name], string(child.JSON()))
			m.index(seed, child, schema, key)
		}
	}
	if inner := cmp.Or(schema.Items(), schema.Values()); inner != nil {
		for i := range n.Items {
			add(key+"[]", cmp.Or(n.Items[i].Key, n.Key+"[]"), &n.Items[i], inner)
		}
	}
	if n.Kind != tree.Map {
		return
	}
	owner := cmp.Or(schema.Name(), key)
	if n.Parent == seed && n.Key == "metadata" {
		owner = key // Each kind has its own rules for names.
	}
	for name, property := range schema.Properties() {
		ownMetadata := owner == key && n.Key == "metadata" && !slices.Contains([]string{"name", "generateName", "labels", "finalizers", "generation"}, name)
		if (n == seed && (name == "apiVersion" || name == "kind" || name == "status")) || name == "managedFields" || name == "resourceVersion" {
			continue
		}
		if ownMetadata {
			add(schema.Name()+"."+name, name, n.Get(name), property)
		} else {
			add(owner+"."+name, name, n.Get(name), property)
		}
	}
}

// Next returns one mutant.
func (m *Mutator) Next() Record {
	key := pick(m, m.keys)
	s := pick(m, m.sites[key])
	// Most places are empty, so give those that are filled an even chance.
	for try := m.random.IntN(2) * 20; try > 0 && s.node == nil; try-- {
		s = pick(m, m.sites[key])
	}
	name, text := m.edit(key, s)
	path := s.parent.PathFrom(s.seed).Plain() + "." + s.name
	if s.node != nil {
		path = s.node.PathFrom(s.seed).Plain()
	}
	return Record{
		Edit:     fmt.Sprintf("%s %s = %.120s", s.seed.At("metadata", "name").Str(), path, cmp.Or(text, "(deleted)")+name),
		Object:   encode(nil, s.seed, s, text, name),
		Verdicts: map[finding.Release]Answer{},
	}
}

func pick[T any](m *Mutator, choices []T) T { return choices[m.random.IntN(len(choices))] }

// edit returns the new value as JSON, "" to delete it, and perhaps a new key for it.
func (m *Mutator) edit(key string, s site) (name, text string) {
	if s.node == nil {
		return "", m.generate(key, s.name, s.schema, 0)
	}
	current := string(s.node.JSON())
	switch roll := m.random.IntN(100); {
	case roll < 14:
		return "", ""
	case roll < 17:
		return "", pick(m, []string{"null", "7", `"text"`, "true", "[]", "{}", "1.5"})
	case roll < 35 && s.parent.Kind == tree.List:
		return "", current + "," + current
	case roll < 50 && s.parent.Kind == tree.Map && strings.HasSuffix(key, "[]"):
		return pick(m, oddStrings), current
	case roll < 40 && s.node.Kind == tree.String:
		text := s.node.Text
		return "", quote(pick(m, []string{strings.ToUpper(text), strings.ToLower(text), text + "-", text + " ", text + ".x", "/" + text, text + "/", text + "_x"}))
	}
	return "", m.generate(key, s.name, s.schema, 0)
}

var oddStrings = []string{
	"", "a", "web", "Bad_Name", "a.b", "a b", "-a", "1", "8080", "*", "..", "../x", "/", "/tmp/x", "a/b", "a/b/c", "example.com/x",
	"10.1.2.3", "10.1.2.0/24", "127.0.0.1", "fd00::1", "50%", "0%", "150%", "None", "cpu", "memory", "storage", "pods", "hugepages-2Mi",
	strings.Repeat("a", 64), strings.Repeat("a.", 130) + "a",
}

func (m *Mutator) generate(key, name string, schema *openapi.Schema, depth int) string {
	if like := m.values[pick(m, []string{key, key, name})]; len(like) > 0 && m.random.IntN(3) < 1+min(depth, 1) {
		return pick(m, like)
	}
	switch {
	case len(schema.Enum()) > 0 && m.random.IntN(4) > 0:
		return string(pick(m, schema.Enum()))
	case schema.Format() == "quantity":
		return pick(m, []string{`"0"`, `"-1"`, `"500m"`, `"1"`, `"3Mi"`, `"64Gi"`, `"1GB"`, "2", "0.5", `""`})
	case schema.Format() == "date-time":
		return pick(m, []string{`"2030-01-31T12:00:00Z"`, `"2030-01-31T12:00:00.000000Z"`, `"today"`})
	case schema.Format() == "byte":
		return pick(m, []string{`""`, `"YWJj"`, `"e30="`, `"!"`})
	case schema.Type() == "integer" || schema.Type() == "number" || (schema.IntOrString() && m.random.IntN(2) == 0):
		return pick(m, []string{"-1", "0", "1", "2", "30", "101", "512", "4000", "70000", "200000", "2000000000", "5000000000"})
	case schema.Type() == "boolean":
		return pick(m, []string{"true", "true", "false"})
	case schema.Items() != nil:
		items := make([]string, pick(m, []int{0, 1, 1, 1, 1, 2}))
		for i := range items {
			items[i] = m.generate(key+"[]", name+"[]", schema.Items(), depth+1)
		}
		return "[" + strings.Join(items, ",") + "]"
	case schema.Values() != nil:
		return "{" + quote(pick(m, oddStrings)) + ":" + m.generate(key+"[]", name+"[]", schema.Values(), depth+1) + "}"
	case schema.Type() == "object":
		return m.generateObject(cmp.Or(schema.Name(), key), schema, depth)
	}
	return quote(pick(m, oddStrings))
}

func (m *Mutator) generateObject(owner string, schema *openapi.Schema, depth int) string {
	var fields []string
	for name, property := range schema.Properties() {
		if depth < 4 && name != "managedFields" && (m.random.IntN(schema.NumProperties()+1) == 0 || schema.Requires(name) && m.random.IntN(8) > 0) {
			fields = append(fields, quote(name)+":"+m.generate(owner+"."+name, name, property, depth+1))
		}
	}
	return "{" + strings.Join(fields, ",") + "}"
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return string(quoted)
}

// encode writes n with the edit applied.
func encode(out []byte, n *tree.Node, s site, text, newKey string) []byte {
	if n.Kind != tree.Map && n.Kind != tree.List {
		return append(out, n.JSON()...)
	}
	var parts []string
	add := func(key, value string) {
		if n.Kind == tree.Map {
			value = quote(key) + ":" + value
		}
		parts = append(parts, value)
	}
	for i := range n.Items {
		switch child := &n.Items[i]; {
		case child != s.node:
			add(child.Key, string(encode(nil, child, s, text, newKey)))
		case text != "" && (newKey == "" || n.Get(newKey) != nil):
			add(child.Key, text)
		case text != "":
			add(newKey, text)
		}
	}
	if n == s.parent && s.node == nil {
		add(s.name, text)
	}
	if n.Kind == tree.List {
		return fmt.Appendf(out, "[%s]", strings.Join(parts, ","))
	}
	return fmt.Appendf(out, "{%s}", strings.Join(parts, ","))
}
