package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source/upstream"
)

// communityName stands for the community's collection on the command line.
const communityName = "community"

// schemaFile matches GROUP/KIND_VERSION.json.
var schemaFile = regexp.MustCompile(`^([a-z0-9-]+(?:\.[a-z0-9-]+)+)/([a-z][a-z0-9]*)_(v[a-z0-9]+)\.json$`)

// closing matches what the collection's converter adds to every map with the key "properties", be that a schema or not.
var closing = regexp.MustCompile(`,\s*"additionalProperties":\s*false|"additionalProperties":\s*false\s*,?`)

// updateCommunity rewrites the file that has the facts of the community's schemas.
func updateCommunity(ctx context.Context, folder repositories, path string, out io.Writer) error {
	repository, err := folder.open(ctx, operators.CommunityRepository)
	if repository == nil {
		return cmp.Or(err, fmt.Errorf("the repository %s is not at hand", operators.CommunityRepository))
	}
	files, err := repository.List(ctx, "HEAD")
	if err != nil {
		return err
	}
	byGroup, taken := map[string][]git.File{}, takenKinds()
	for _, file := range files {
		if m := schemaFile.FindStringSubmatch(file.Path); m != nil && !taken[schema.GroupKind{Group: m[1], Kind: m[2]}] {
			byGroup[m[1]] = append(byGroup[m[1]], file)
		}
	}
	c := collection{builder: operators.NewBuilder(nil)}
	for _, group := range slices.Sorted(maps.Keys(byGroup)) {
		contents, err := repository.Read(ctx, byGroup[group])
		if err != nil {
			return err
		}
		if err := c.addGroup(ctx, group, byGroup[group], contents); err != nil {
			return fmt.Errorf("%s: %w", group, err)
		}
	}
	c.builder.SetRelease(operators.CommunityRelease, c.kinds, false)
	before, _ := os.ReadFile(path) // It may be new.
	data := c.builder.Bytes()
	if bytes.Equal(before, data) {
		return nil
	}
	_, _ = fmt.Fprintf(out, "- %s: %d kinds in %d groups. Left out, as no server would take them: %d schemas.\n",
		communityName, len(c.kinds), len(byGroup), c.unusable)
	return os.WriteFile(path, data, 0o644)
}

// takenKinds is the kinds of Kubernetes and of the catalog's operators, in lower case.
func takenKinds() map[schema.GroupKind]bool {
	taken := map[schema.GroupKind]bool{}
	for _, k := range operators.Kinds() {
		taken[schema.GroupKind{Group: k.Group, Kind: strings.ToLower(k.Name)}] = true
	}
	for _, api := range catalog.Embedded().APIs {
		taken[schema.FromAPIVersionAndKind(api.APIVersion, strings.ToLower(api.Kind)).GroupKind()] = true
	}
	return taken
}

// collection gathers the kinds of the community's schemas.
type collection struct {
	builder  *operators.Builder
	kinds    []operators.Facts
	unusable int
}

func (c *collection) addGroup(ctx context.Context, group string, files []git.File, contents [][]byte) error {
	byKind := map[string]map[string]*v1.JSONSchemaProps{}
	for i, file := range files {
		m := schemaFile.FindStringSubmatch(file.Path)
		root, err := crdSchema(ctx, schema.GroupVersionKind{Group: group, Kind: m[2], Version: m[3]}, contents[i])
		if err != nil {
			c.unusable++
			continue
		}
		if byKind[m[2]] == nil {
			byKind[m[2]] = map[string]*v1.JSONSchemaProps{}
		}
		byKind[m[2]][m[3]] = root
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		text, err := upstream.MakeCRD(schema.GroupKind{Group: group, Kind: kind}, v1.NamespaceScoped, byKind[kind])
		if err != nil {
			return err
		}
		crds, _, err := upstream.CRDs(operators.Row{Groups: []string{group}}, kind, text)
		if err != nil {
			return err
		}
		facts, err := c.builder.Add(crds[0])
		if err != nil {
			return err
		}
		c.kinds = append(c.kinds, facts)
	}
	return nil
}

// crdSchema turns a JSON Schema back into the schema of a CRD. It fails if the API server's validator cannot use that.
func crdSchema(ctx context.Context, kind schema.GroupVersionKind, data []byte) (*v1.JSONSchemaProps, error) {
	root := new(v1.JSONSchemaProps)
	if err := json.Unmarshal(closing.ReplaceAll(data, nil), root); err != nil {
		return nil, err
	}
	keepFacts(root)
	root.Type = "object"
	// The rules for all kinds judge these, and a create ignores the status.
	for name, kept := range map[string]v1.JSONSchemaProps{
		"apiVersion": {Type: "string"}, "kind": {Type: "string"}, "metadata": {Type: "object"}, "status": {XPreserveUnknownFields: new(true)},
	} {
		if root.Properties != nil {
			root.Properties[name] = kept
		}
	}
	root.Required = slices.DeleteFunc(root.Required, func(name string) bool { return name == "status" })
	text, err := upstream.MakeCRD(kind.GroupKind(), v1.NamespaceScoped, map[string]*v1.JSONSchemaProps{kind.Version: root})
	if err != nil {
		return nil, err
	}
	definition, err := custom.Compile(text)
	if err == nil {
		_, err = definition.Validate(ctx, kind.Version, map[string]any{})
	}
	return root, err
}

// keepFacts drops a schema's text and CEL rules, and restores what the collection's converter spelt out for kubeconform.
func keepFacts(s *v1.JSONSchemaProps) {
	s.Schema, s.Description, s.Title, s.Example, s.ExternalDocs, s.XValidations = "", "", "", nil, nil, nil
	if len(s.OneOf) == 2 && s.OneOf[0].Type == "string" && s.OneOf[1].Type == "integer" {
		s.OneOf, s.Type, s.XIntOrString = nil, "", true
	}
	// The collection does not say which CRDs keep unknown fields, and its own users let anything pass here.
	if s.Type == "object" && s.Properties == nil && s.AdditionalProperties == nil {
		s.XPreserveUnknownFields = new(true)
	}
	for name, property := range s.Properties {
		keepFacts(&property)
		s.Properties[name] = property
	}
	for _, branches := range [][]v1.JSONSchemaProps{s.AllOf, s.AnyOf, s.OneOf} {
		for i := range branches {
			keepFacts(&branches[i])
		}
	}
	if s.Items != nil && s.Items.Schema != nil {
		keepFacts(s.Items.Schema)
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		keepFacts(s.AdditionalProperties.Schema)
	}
	if s.Not != nil {
		keepFacts(s.Not)
	}
}
