package render

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

func TestPortable(t *testing.T) {
	const leftOut = "left out"
	for pattern, want := range map[string]string{
		`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z]{1,63})*$`: "",
		`^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))$`:       "",
		`(?i)^(up|no)$`:      `^(?:[Uu][Pp]|[Nn][Oo])$`,
		`^[[:alnum:]_-]+\z`:  `^[\-0-9A-Z_a-z]+$`,
		`\A(?P<x>a)\-[^\:]+`: `^(?:a)-[^:]+`,
		`^\pL$`:              leftOut,
		`(?m)^a$`:            leftOut,
	} {
		got, ok := portable(pattern)
		if !ok {
			got = leftOut
		}
		if want == "" && got != pattern || want != "" && got != want {
			t.Errorf("%s became %s, want %q", pattern, got, want)
		}
	}
}

func TestPatternsMeanTheSameInJavaScript(t *testing.T) {
	pieces := append(strings.Split("abK-_.^$|()[]{}*+?:/1é", ""),
		"(?i)", "(?s)", "(?:", "(?P<n>", "[[:alpha:]]", "[^a]", "[a-c]", `[\w-.]`, `[\d-]`, "{2}", "{1,}", "{,2}",
		`\A`, `\z`, `\d`, `\w`, `\W`, `\b`, `\-`, `\_`, `\.`, `\Q.\E`, `\x41`, `\x{e9}`, `\101`)
	letters := strings.Split("aAbkK-_.1é{]", "")
	random := rand.New(rand.NewPCG(1, 2))
	join := func(from []string, most int) (text string) {
		for range random.IntN(most + 1) {
			text += from[random.IntN(len(from))]
		}
		return text
	}
	type trial struct {
		Go, JavaScript string
		Matches        map[string]bool
	}
	var trials []trial
	for len(trials) < 3000 {
		pattern := join(pieces, 6)
		original, err := regexp.Compile(pattern)
		written, ok := portable(pattern)
		if err != nil || !ok {
			continue
		}
		again := regexp.MustCompile(written)
		matches := map[string]bool{}
		for range 20 {
			text := join(letters, 4)
			matches[text] = original.MatchString(text)
			if again.MatchString(text) != matches[text] {
				t.Fatalf("%s and %s differ on %q", pattern, written, text)
			}
		}
		trials = append(trials, trial{pattern, written, matches})
	}
	input, _ := json.Marshal(trials)
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "node"), "-e", `
for (const t of JSON.parse(require("fs").readFileSync(0))) for (const flags of ["", "u"]) try {
	const re = new RegExp(t.JavaScript, flags)
	for (const [text, want] of Object.entries(t.Matches)) if (re.test(text) !== want) throw "it differs on " + text
} catch (e) { console.log(t.Go, "as", t.JavaScript, flags, String(e)) }`)
	cmd.Stdin = bytes.NewReader(input)
	if output, err := cmd.CombinedOutput(); err != nil || len(output) > 0 {
		t.Errorf("%v\n%.2000s", err, output)
	}
}
