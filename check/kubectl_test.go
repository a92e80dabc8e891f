package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
)

func findingsOf(t *testing.T, text string) []finding.Finding {
	t.Helper()
	checker, err := check.New(check.Options{Review: func(f *finding.Finding) bool { return f.Rule != "duplicate-object" }})
	if err != nil {
		t.Fatal(err)
	}
	result, err := checker.Check(t.Context(), check.Bytes("f", []byte(text)))
	if err != nil {
		t.Fatal(err)
	}
	return result.Findings
}

const (
	configMapYAML = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: c\n"
	configMapJSON = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "c"}}` + "\n"
)

// What kubectl 1.34 makes of each input was seen with kubectl annotate --local.
func TestInputIsReadAsKubectlReadsIt(t *testing.T) {
	const y, j = configMapYAML, configMapJSON
	withEscape := func(escape string) string { return strings.Replace(j, "}}", `}, "data": {"a": "`+escape+`"}}`, 1) }
	for name, c := range map[string]struct{ text, want string }{
		"a block at the very end":    {y + "  labels:\n    a: |\n      abc", "6 invalid-label"},
		"a block in doubled returns": {y + "  labels:\n    a: |-\r\r\n      abc\r\r\n", ""},
		"the bare tag":               {y + "data: {a: ! 1, b: ! true}\nimmutable: ! true\n", "6 wrong-type"},
		"a document after dots":      {y + "...\n" + y, "6 parse-error"},
		"dots first":                 {"...\n" + y, "2 parse-error"},
		"dots and dashes":            {y + "...\n---\n" + y + "...\n", ""},
		"a directive after dots":     {y + "...\n%YAML 1.2\n---\n" + y, ""},
		"dashes after a return":      {strings.ReplaceAll(y+"---\n"+y, "\n", "\r"), "1 parse-error"},
		"dashes after U+2028":        {y + "\u2028---\u2028" + y, "5 parse-error"},
		"a document in a separator":  {strings.ReplaceAll("--- # a\n"+y, "\n", "\r"), "1 parse-error"},
		"a line left of the first":   {" " + strings.ReplaceAll(y, "\n", "\n ") + "\ndata: {}\n", "6 parse-error"},
		"a stream of JSON":           {j + j, ""},
		"a stream of JSON in YAML":   {y + "---\n" + j + j, "7 parse-error"},
		"JSON's own escapes":         {withEscape(`\/\ud83d\ude00`), ""},
		"a slash in YAML":            {"---\n" + withEscape(`\/`), "2 parse-error"},
		"a surrogate in YAML":        {"---\n" + withEscape(`\uD83D\uDE00`), "2 parse-error"},
		"other escapes in YAML":      {"---\n" + withEscape(`\\/\ud7ff\\`), ""},
	} {
		var got []string
		for _, f := range findingsOf(t, c.text) {
			got = append(got, fmt.Sprint(f.Line, " ", f.Rule))
		}
		if diff := cmp.Diff(c.want, strings.Join(got, ", ")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestOnlyALineFeedEndsALine(t *testing.T) {
	for _, odd := range []string{"\u2028", "\u2029", "\u0085", "\r"} {
		head := configMapYAML + "  annotations: {a: \"x" + odd + odd + " y\", b: 1}\n"
		var got []string
		for _, f := range findingsOf(t, head+"dta: 1\nbad: 1 # kubelore:ignore unknown-field\nimmutable: true\n") {
			got = append(got, fmt.Sprintf("%d:%d %s", f.Line, f.Column, string([]rune(f.Snippet.Text)[f.Snippet.Offset:])))
		}
		for _, f := range findingsOf(t, head+"a: b: c\nd: e\n") {
			got = append(got, fmt.Sprint(f.Line, " ", f.Rule))
		}
		if diff := cmp.Diff([]string{"5:32 1}", "6:1 dta: 1", "6 parse-error"}, got); diff != "" {
			t.Errorf("%q: %s", odd, diff)
		}
	}
}
