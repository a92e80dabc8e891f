package project_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/testenv"
)

const module = "github.com/kubelore/kubelore/"

// layers is the direction of imports, as docs/architecture.md tells it. A package imports only those listed
// before it. A folder stands for the packages beneath it too.
var layers = strings.Fields(`
	internal/suggest internal/tree internal/model internal/outdir internal/walk internal/cluster
	openapi finding diff history internal/catalog specs internal/prose internal/lookup
	internal/manifest internal/custom internal/plainschema internal/refdoc report internal/explain
	check internal/config internal/policy internal/baseline internal/helm internal/kustomize internal/gather
	internal/compat internal/upgrade internal/site internal/source internal/cli cmd
	internal/apiserver internal/testenv internal/conformance internal/tools internal/project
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
			if edges++; layerOf(t, imported) > layerOf(t, paths[0]) {
				t.Errorf("%s imports %s, which comes after it", paths[0], imported)
			}
		}
	}
	if edges == 0 {
		t.Error("go list showed no imports")
	}
}
