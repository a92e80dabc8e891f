package project_test

import (
	"cmp"
	"fmt"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// TestPublicAPI compares the exported names with api.txt. With -update it adds lines, but never removes one.
func TestPublicAPI(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: testenv.Root(t)},
		".", "./check", "./diff", "./finding", "./history", "./openapi", "./report", "./specs")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading the packages: %v", err)
	}
	var lines []string
	for _, p := range loaded {
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(p.Name+"."+name, object)...)
			}
		}
	}
	slices.Sort(lines)
	foreign := regexp.MustCompile(`\w\.\w+/|internal/`)
	for _, line := range lines {
		if foreign.MatchString(line) {
			t.Errorf("a third-party or internal type is in the API: %s", line)
		}
	}
	path := testenv.Root(t, "api.txt")
	promised, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(promised)) {
		if !slices.Contains(lines, strings.TrimSpace(line)) {
			t.Errorf("this was promised to library users, and is gone or changed: %s", line)
		}
	}
	if !t.Failed() {
		testenv.Golden(t, path, []byte(strings.Join(lines, "\n")+"\n"))
	}
}

func describe(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, spell(object.Type()), object.Val().ExactString())}
	case *types.TypeName:
		return describeType(name, object.Type())
	}
	return []string{name + " " + spell(object.Type())}
}

func describeType(name string, t types.Type) []string {
	lines := []string{name + " type " + spell(t.Underlying())}
	if body, ok := t.Underlying().(*types.Struct); ok {
		lines[0] = name + " type struct"
		for i := range body.NumFields() {
			if field := body.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s.%s field %s %s", name, field.Name(), spell(field.Type()), body.Tag(i))))
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, name+"."+method.Obj().Name()+" "+spell(method.Type()))
		}
	}
	return lines
}

var parameterName = regexp.MustCompile(`(\(|, )#?\w+ `)

// spell leaves out the names of parameters, which are no promise.
func spell(t types.Type) string {
	text := types.TypeString(t, func(p *types.Package) string {
		return cmp.Or(strings.Trim(strings.TrimPrefix(p.Path()+"/", module), "/"), p.Name())
	})
	return parameterName.ReplaceAllString(text, "$1")
}
