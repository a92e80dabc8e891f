package project_test

import (
	"cmp"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

const module = "github.com/kubelore/kubelore/"

// layers is the direction of imports, as docs/architecture.md tells it. A package imports only from its own
// layer and those before it. A folder stands for the packages beneath it too, and . for the root package.
var layers = strings.Fields(`
	internal/base internal/yaml internal/files openapi finding render diff history report
	internal/schema/since internal/schema/catalog specs internal/schema
	internal/object internal/source/remote internal/deploy internal/cluster internal/source internal/policy check internal/change internal/reference . internal/lsp internal/cli cmd internal/dev
`)

func layerOf(t *testing.T, path string) int {
	t.Helper()
	folder := cmp.Or(strings.TrimPrefix(path+"/", module), "./")
	i := slices.IndexFunc(layers, func(layer string) bool { return strings.HasPrefix(folder, layer+"/") })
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
			if !strings.HasPrefix(imported+"/", module) {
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
