package catalog

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/prose"
	"github.com/kubelore/kubelore/openapi"
)

func TestEmbeddedFilesRoundTrip(t *testing.T) {
	for name, got := range Embedded().Generated() {
		want, err := os.ReadFile(filepath.Join("data", name))
		if err != nil || !bytes.Equal(want, got) {
			t.Errorf("%s changes when it is decoded and encoded again: %v", name, err)
		}
	}
	size := len(embeddedTypes)
	_ = fs.WalkDir(data, ".", func(path string, _ fs.DirEntry, _ error) error {
		content, _ := data.ReadFile(path) // A folder has none.
		size += len(content)
		return nil
	})
	if size > 1_500_000 {
		t.Errorf("the catalog is %d bytes, over its budget", size)
	}
}

// TestAReleaseSurvivesItsOwnDocument holds the merge to the view: each must keep all that the other says.
func TestAReleaseSurvivesItsOwnDocument(t *testing.T) {
	c := Embedded()
	for _, r := range []finding.Release{c.All.Oldest(), 23, c.All.Newest()} {
		if got := c.WithTypes(r, c.Document(r)).encodeTypes(); string(got) != embeddedTypes {
			t.Errorf("merging %s into the catalog again changed it", r)
		}
	}
}

func TestFactsNameWhatExists(t *testing.T) {
	c := Embedded()
	for _, a := range c.APIs {
		if typ := c.Type(a.Definition); typ == nil || a.Present()&^typ.Self.In() != 0 {
			t.Errorf("%s %s has no definition in some of %s", a.APIVersion, a.Kind, a.Present())
		}
	}
	for _, facts := range []table{c.enums, c.fieldGates} {
		for k := range facts {
			if typ := c.Type(k.subject); typ == nil || typ.Field(k.detail) == nil {
				t.Errorf("no release has the field %s.%s", k.subject, k.detail)
			}
		}
	}
	for k, variants := range c.enums {
		for _, v := range variants {
			var values []string
			if err := json.Unmarshal([]byte(v.Value), &values); err != nil || len(values) != len(splitEnum(v.Value)) || strings.Contains(v.Value, ", ") {
				t.Errorf("the enum of %v must be a compact JSON array of strings without commas: %v", k, err)
			}
		}
	}
	for k, variants := range c.fieldGates {
		for _, v := range variants {
			for name := range strings.SplitSeq(v.Value, ",") {
				if _, ok := c.Gate(name); !ok && v.In&c.All&^c.FromGo != 0 {
					t.Errorf("%v is behind the unknown gate %s", k, name)
				}
			}
		}
	}
}

func TestGatesAcrossHoles(t *testing.T) {
	for name, want := range map[string]string{
		"SidecarContainers":     "1.29-1.36",
		"ServiceTopology":       "",
		"NonPreemptingPriority": "1.19-1.36", // by a correction, and on for good after its last row
		"Sysctls":               "1.10-1.36", // as old as the table
		"CSRDuration":           "1.22-1.36",
	} {
		if gate, ok := Embedded().Gate(name); !ok || (gate.On&finding.Span(10, 36)).String() != want {
			t.Errorf("%s is on in %q, want %q", name, gate.On, want)
		}
	}
}

// TestInferredReleaseHasNoFalseRewording checks the method against a second source, the modules' own
// SwaggerDoc: a description that is still word for word that of the last real file must keep its digest.
func TestInferredReleaseHasNoFalseRewording(t *testing.T) {
	c := Embedded()
	if c.FromGo == 0 {
		t.Skip("every release is built from its own OpenAPI file")
	}
	before, after := c.Document(c.Latest()), c.Document(c.FromGo.Oldest())
	unchanged := 0
	for _, name := range after.DefinitionNames() {
		if before.Definition(name) == nil {
			continue
		}
		for field, property := range after.Definition(name).Properties() {
			old := before.Definition(name).Property(field)
			if old == nil || old.DescriptionDigest() != openapi.Digest(prose.Book(nil).Field(after.Definition(name), field).Text) {
				continue
			}
			unchanged++
			if property.DescriptionDigest() != old.DescriptionDigest() {
				t.Errorf("%s.%s seems reworded, but its comment did not change", name, field)
			}
		}
	}
	if unchanged < 2000 {
		t.Errorf("only %d descriptions were compared", unchanged)
	}
}

func TestVersionsAreOrderedByTheirWholeNumber(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"v1", "v1beta1"}: true, {"v2", "v1"}: true, {"v1", "v2alpha1"}: true, {"v1", "v2beta1"}: false, {"v1beta1", "v1"}: false,
		{"v10", "v2"}: true, {"v10", "v9beta1"}: true, {"v2", "v10beta1"}: false, {"v1", "v10beta1"}: false, {"v1", "x"}: true,
	} {
		if got := replaces(pair[0], pair[1]); got != want {
			t.Errorf("replaces(%s, %s) is %t", pair[0], pair[1], got)
		}
	}
}
