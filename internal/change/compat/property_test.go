package compat_test

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/openapi"
)

var seeds = flag.Int("seeds", 800, "random schemas for the property test")

// TestCompatibleTurnsNothingAway edits random schemas. Where every change is called compatible,
// no random object that the old schema accepts may be refused or pruned by the new one.
func TestCompatibleTurnsNothingAway(t *testing.T) {
	edits, objects := 0, 0
	for seed := range *seeds {
		d := dice{rand.New(rand.NewPCG(uint64(seed), 0))}
		schema := d.schema(0)
		edited := d.edited(schema)
		if d.IntN(3) == 0 {
			edited = d.edited(edited)
		}
		oldText, _ := json.Marshal(schema)
		newText, _ := json.Marshal(edited)
		before, after := parse(t, widget(string(oldText))), parse(t, widget(string(newText)))
		changes := diff.Documents(before, after)
		if !compat.AllCompatible(changes) || len(changes) == 0 && string(oldText) == string(newText) || !installable(t, before) || !installable(t, after) {
			continue
		}
		edits++
		oldCRD, newCRD := compile(t, before.Kind("example.com/v1", "Widget")), compile(t, after.Kind("example.com/v1", "Widget"))
		for range 100 {
			object := map[string]any{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": map[string]any{"name": "w"}, "spec": d.value(schema)}
			if objection(t, oldCRD, object) != nil {
				continue
			}
			objects++
			if got := objection(t, newCRD, object); got != nil {
				spec, _ := json.Marshal(object["spec"])
				t.Errorf("seed %d: called compatible\nold  %s\nnew  %s\nspec %s\n%v", seed, oldText, newText, spec, got)
				break
			}
		}
	}
	t.Logf("%d compatible edits, %d accepted objects", edits, objects)
	if edits < *seeds/10 || objects < 10*edits {
		t.Errorf("too few cases to mean anything: %d edits, %d objects", edits, objects)
	}
}

// TestWitnessesOfRandomEditsHold also runs the search on schemas that no server would take, where it must not panic.
func TestWitnessesOfRandomEditsHold(t *testing.T) {
	breaks, witnesses := 0, 0
	for seed := range *seeds / 4 {
		d := dice{rand.New(rand.NewPCG(uint64(seed), 1))}
		schema := d.schema(0)
		oldText, _ := json.Marshal(schema)
		newText, _ := json.Marshal(d.edited(schema))
		before, after := parse(t, widget(string(oldText))), parse(t, widget(string(newText)))
		for _, v := range judge(t, before, after) {
			if v.Impact == diff.Breaking {
				breaks++
			}
			if v.Witness == nil || v.Keyword == "nullable" {
				continue
			}
			witnesses++
			if object := decode(t, v.Witness); objection(t, compile(t, v.OldKind), object) != nil || objection(t, compile(t, v.NewKind), object) == nil {
				t.Errorf("seed %d: %s proves nothing of\nold %s\nnew %s", seed, v.Witness, oldText, newText)
			}
		}
	}
	t.Logf("%d witnesses of %d breaks", witnesses, breaks)
	if witnesses*2 < breaks || witnesses == 0 {
		t.Errorf("only %d witnesses of %d breaks", witnesses, breaks)
	}
}

// installable leaves out what a server would refuse as a CRD, apart from the cost of its rules.
func installable(t *testing.T, doc *openapi.Document) bool {
	errs, err := custom.ValidateDefinition(t.Context(), doc.Kind("example.com/v1", "Widget").CRD())
	return err == nil && !slices.ContainsFunc(errs, func(e *field.Error) bool { return !strings.Contains(e.Detail, "cost") })
}

func objection(t *testing.T, crd *custom.Definition, object map[string]any) []string {
	outcome, err := crd.Validate(t.Context(), "v1", object)
	if err != nil {
		t.Fatal(err)
	}
	objections := outcome.Pruned
	for _, p := range outcome.Problems {
		objections = append(objections, p.Error.Error())
	}
	if len(objections) == 0 {
		return nil
	}
	return objections
}
