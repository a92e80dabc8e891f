package migration

import (
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
)

func TestGuidesNameOnlyWhatTheCatalogHas(t *testing.T) {
	files, err := dataFiles.ReadDir("data")
	if err != nil || len(files) == 0 {
		t.Fatal(err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(file.Name(), ".yaml")
		t.Run(name, func(t *testing.T) {
			guide, err := read(name)
			if err != nil || guide.Version != 1 || operators.Named(name) == nil {
				t.Fatalf("version %d, %v", guide.Version, err)
			}
			checkGuide(t, guide, operators.Named(name))
		})
	}
}

func checkGuide(t *testing.T, guide *Guide, op *operators.Operator) {
	for old, successors := range guide.Successors {
		for _, kind := range append([]string{old}, successors...) {
			if len(schemasOf(op, []string{kind})) == 0 {
				t.Errorf("no release has the kind %s", kind)
			}
		}
	}
	for _, c := range guide.Conversions {
		for _, kind := range c.Kinds {
			if len(schemasOf(op, []string{kind}, c.From...)) == 0 || len(schemasOf(op, []string{kind}, c.To)) == 0 || c.Source == "" {
				t.Errorf("%s lacks %s, %s or a source", kind, c.From, c.To)
			}
		}
		checkEdit(t, schemasOf(op, c.Kinds), Edit{Edits: c.Edits})
	}
	for _, c := range guide.Changes {
		if !op.Versions().Has(c.Release) || c.Source == "" || len(below(schemasOf(op, c.Kinds), slices.Concat(slices.Concat(c.In...), c.At))) == 0 {
			t.Errorf("%q lacks its release, its field or a source", c.Message)
		}
	}
	for _, task := range guide.Tasks {
		if !op.Versions().Has(task.Before) || task.Source == "" {
			t.Errorf("%q lacks its release or a source", task.Text)
		}
	}
}

// checkEdit finds a destination that no schema has. A group of edits may be shared, so the field that moves may be absent.
func checkEdit(t *testing.T, schemas []*openapi.Schema, e Edit) {
	scopes := schemas
	if e.In != nil {
		scopes = nil
		for _, path := range e.In {
			scopes = append(scopes, below(schemas, path)...)
		}
	}
	if len(scopes) == 0 {
		t.Errorf("no schema has any of %v", e.In)
	}
	if len(below(scopes, e.Move)) > 0 && len(below(scopes, slices.Concat(e.To, e.Set))) == 0 {
		t.Errorf("no schema has %v below %v", slices.Concat(e.To, e.Set).Keys(), e.In)
	}
	for _, inner := range e.Edits {
		checkEdit(t, scopes, inner)
	}
}

// schemasOf lists the schemas of some kinds in every release, in some versions of their group or in all.
func schemasOf(op *operators.Operator, kinds []string, versions ...string) (schemas []*openapi.Schema) {
	for _, kind := range op.Kinds() {
		if !slices.Contains(kinds, kind.Name) {
			continue
		}
		for _, definition := range kind.Definitions() {
			for api := range definition.Document().Kinds() {
				if versions == nil || slices.Contains(versions, api.Version()) {
					schemas = append(schemas, api.Schema())
				}
			}
		}
	}
	return schemas
}

func below(schemas []*openapi.Schema, path Path) (found []*openapi.Schema) {
	for _, s := range schemas {
		for i := 0; i < len(path) && s != nil; i++ {
			if path[i].IsIndex {
				s = s.Items()
			} else {
				s = s.Property(path[i].Key)
			}
		}
		if s != nil {
			found = append(found, s)
		}
	}
	return found
}
