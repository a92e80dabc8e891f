package kustomize

import (
	"math/rand/v2"
	"strings"
	"testing"

	printer "go.yaml.in/yaml/v2"
	"sigs.k8s.io/kustomize/api/provider"
)

func TestPlainValuesPrintAsKustomizePrintsThem(t *testing.T) {
	scalars := strings.Split(`a|"a"|'1'|1|-1|+1|010|0x1f|1_000|1.0|1e3|9223372036854775808|true|True|"true"|yes|on|null|~||""|2001-01-01|"2001-01-01"|`+
		`!!str 1|!!int "1"|"a\nb"|" a\nb\n"|"\ta"|"é😀"|"\u2028"|"\x7f"|"<&>"|<<|"a: b"|[]|{}|[1, a]|{1: a}|{"1": a, b: null}|{<<: {a: b}}|`+
		strings.Repeat("long ", 40), "|")
	scalars = append(scalars, "|\n    a\n\n     b\n", ">\n    a\n\n     b\n    c\n", "|+\n    a\n\n", "|2-\n     a")
	random, plain := rand.New(rand.NewPCG(1, 1)), 0
	for range 600 {
		pick := func() string { return scalars[random.IntN(len(scalars))] }
		text := "kind: A\nmetadata: {name: a}\nspec:\n  z10: " + pick() + "\n  z9: " + pick() + "\n"
		r, err := provider.NewDefaultDepProvider().GetResourceFactory().FromBytes([]byte(text))
		if err != nil {
			continue
		}
		if value, isPlain := plainValue(r.YNode()); isPlain {
			plain++
			want, wantErr := r.AsYAML()
			if got, err := printer.Marshal(value); string(got) != string(want) || err != nil || wantErr != nil {
				t.Errorf("for\n%s\ngot %v\n%s\nwant %v\n%s", text, err, got, wantErr, want)
			}
		}
	}
	if plain < 100 {
		t.Errorf("only %d documents were plain", plain)
	}
}
