package helm

import (
	"context"
	"fmt"
	"strings"
	"testing"
	gotemplate "text/template"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

func TestTemplatesAreBounded(t *testing.T) {
	const cycle = `{{ $d := dict }}{{ $_ := set $d "a" $d }}`
	for name, c := range map[string]struct{ template, want string }{
		"loop":             {`{{ range 9000000000 }}{{ end }}`, "a loop may not end"},
		"loop in tpl":      {`{{ tpl "{{ range 9000000000 }}{{ end }}" . }}`, "a loop may not end"},
		"template":         {`{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}`, "without end"},
		"tpl":              {`{{ $_ := set . "t" "{{ tpl .t . }}" }}{{ tpl .t . }}`, "without end"},
		"until":            {`{{ until 2000000000 }}`, "64 MiB"},
		"repeat":           {`{{ repeat 2000000000 "text" }}`, "64 MiB"},
		"doubling":         {`{{ $s := "a" }}{{ range 64 }}{{ $s = print $s $s }}{{ end }}`, "64 MiB"},
		"shared structure": {`{{ $l := list 1 }}{{ range 64 }}{{ $l = list $l $l }}{{ end }}{{ $l | toYaml }}`, "64 MiB"},
		"printed cycle":    {cycle + `{{ $d }}`, "64 MiB"},
		"copied cycle":     {cycle + `{{ $_ := deepCopy $d }}`, "64 MiB"},
		"random text":      {`{{ randAlpha 2000000000 }}`, "1 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			o := workspace(t, "-- web/templates/a.yaml --\n"+c.template)
			expect(t, Render(t.Context(), Request{Chart: "web"}, o), "limit web/Chart.yaml:1: …"+c.want)
		})
	}
}

func TestOutputIsBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes about a gigabyte of memory")
	}
	o := workspace(t, "-- web/templates/a.yaml --\n{{ $s := repeat 1000000 \"a\" }}{{ range 100000 }}{{ $s }}{{ end }}")
	expect(t, Render(t.Context(), Request{Chart: "web"}, o), "limit web/Chart.yaml:1: …more memory than the limit of 512 MiB")
}

func TestContextEndsARendering(t *testing.T) {
	o := workspace(t, "-- web/templates/a.yaml --\n{{ range 9000000000 }}{{ end }}")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	expect(t, Render(ctx, Request{Chart: "web"}, o), "broken web/Chart.yaml:1: context canceled")
}

// FuzzGuardsChangeNothing holds a guarded template to the output of the template as it was written.
func FuzzGuardsChangeNothing(f *testing.F) {
	testenv.Seed(f,
		"a {{- .A -}} b {{/* }} {{ */}} {{- /* c */ -}} {{ \"}}\" }} {{ `{{` }} {{ '}' }} {{-3}} {{ .A | }} {{ .None }}",
		"{{range.L}} {{.}} {{else}} none {{end}}{{ range $i, $x := .L -}}\n {{ if $i }}{{ break }}{{ end }}{{$x}}{{ end }}",
		`{{ define "a" }} {{ end }}{{ define "a" -}} {{ $x := . }}{{$x = 2}}{{ $x }} {{- end }}{{ template "a" 1 }}{{ block "b" . }}{{ .A }}{{ end }}`,
		`{{ toYaml (index . "M").K | len }}{{ .M | toYaml }}{{ toYaml $.M.K }}{{ (toYaml .None) }}{{ tpl (print "a" "b") . }}{{ . | tpl "a" }}`,
		`{{ with .M }}{{ .K }}{{ else with .L }}{{ . }}{{ end }}{{if$}}1{{end}}{{ print 1.5 -2 nil }}`,
	)
	f.Fuzz(func(t *testing.T, data []byte) {
		text := string(data)
		execute := func(text string) (string, bool) {
			functions := gotemplate.FuncMap{"toYaml": func(v any) string { return fmt.Sprint(v) }, "tpl": func(string, any) string { return "" }}
			l, output := &limiter{}, &strings.Builder{}
			parsed, err := gotemplate.New("").Funcs(functions).Funcs(l.functions()).Parse(text)
			if err != nil {
				return "", false
			}
			if l.run(t.Context(), func() { err = parsed.Execute(output, valueMap{"A": "a", "L": []any{1, nil}, "M": valueMap{"K": "k"}}) }) != nil {
				t.Skip("it passes a limit")
			}
			return output.String(), err == nil
		}
		got, isGuardedValid := execute(guard(text))
		if want, isValid := execute(text); isValid != isGuardedValid || isValid && got != want {
			t.Errorf("%q gives %q (%t), but as %q it gives %q (%t)", text, want, isValid, guard(text), got, isGuardedValid)
		}
	})
}
