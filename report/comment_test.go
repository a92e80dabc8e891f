package report

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestSpansHoldOnlyCode(t *testing.T) {
	for text, want := range map[string]string{
		`ports[0].name is "a b", but must be one of A, B; did you mean Ab?`: "`ports[0].name` is `\"a b\"`, " +
			"but must be one of A, B; did you mean `Ab`?",
		"spec.replicas needs 1.29 (see size(x)), e.g. now": "`spec.replicas` needs 1.29 (see `size(x)`), e.g. now",
		"ask @team (#1) at www.example.com.":               "ask `@team (#1)` at `www.example.com`.",
	} {
		if got := commentText(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestSpansLoseNothingAndLeaveNoMarkupOutside(t *testing.T) {
	const alphabet = `ab  .,:;?!()"\[]<>@#*_&|~`
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := make([]byte, random.IntN(12))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		got := commentText(string(text))
		if strings.ReplaceAll(got, "`", "") != string(text) {
			t.Fatalf("%q becomes %q", text, got)
		}
		for i, part := range strings.Split(got, "`") {
			if i%2 == 0 && strings.ContainsAny(part, `\[]<>@#*_&|~`) {
				t.Fatalf("%q becomes %q", text, got)
			}
		}
	}
}
