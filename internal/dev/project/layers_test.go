package project_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

const module = "github.com/kubelore/kubelore/"

// layers is the direction of imports, as docs/architecture.md tells it. A package imports only those listed
// before it. A folder stands for the packages beneath it too.
var layers = strings.Fields(`
	internal/base/suggest internal/base/fieldpath internal/yaml/tree internal/base/model internal/base/outdir internal/base/walk internal/base/cluster
	openapi finding diff history internal/schema/since internal/schema/catalog specs internal/schema/prose internal/schema/lookup
	internal/yaml/manifest internal/yaml/edit internal/schema/custom internal/schema/plainschema internal/reference/refdoc report internal/reference/explain
	check internal/policy/config internal/policy internal/input/helm internal/input/kustomize internal/input/gather
	internal/change/compat internal/change/upgrade internal/reference/site internal/input/source internal/cli cmd
	internal/dev/apiserver internal/dev/testenv internal/dev/conformance internal/dev
`)

func layerOf(t *testing.T, path string) int {
	t.Helper()
	i := slices.IndexFunc(layers, func(layer string) bool { return strings.HasPrefix(path+"/", module+layer+"/") })
	if i < 0 {
		t.Errorf("%s has no place in the layers", path)
	}
	return i
}

func TestImportsRunOneWay(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	cmd.Dir = testenv.Root(t)
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	edges := 0
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if !strings.HasPrefix(imported, module) {
				continue
			}
			edges++
			if layerOf(t, imported) > layerOf(t, paths[0]) {
				t.Errorf("%s imports %s, which comes after it", paths[0], imported)
			}
		}
	}
	if edges == 0 {
		t.Error("go list showed no imports")
	}
}
