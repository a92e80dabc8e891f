package since

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

func TestAnEdgeIsMeasuredOnlyIfBothSidesWere(t *testing.T) {
	asked := catalog.Embedded().Measured
	for name, want := range map[string]bool{"measured.go": true, "inferred.go": false} {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		edges := 0
		for n := range ast.Preorder(file) {
			edge, ok := n.(*ast.ValueSpec)
			if !ok {
				continue
			}
			edges++
			r, err := finding.ParseRelease("1." + edge.Values[0].(*ast.BasicLit).Value)
			if err != nil {
				t.Fatal(err)
			}
			if both := asked.Has(r) && asked.Has(r-1); both != want {
				t.Errorf("%s at %s does not belong in %s: the servers that were asked are %s", edge.Names[0], r, name, asked)
			}
		}
		if edges == 0 {
			t.Errorf("%s has no constants", name)
		}
	}
}
