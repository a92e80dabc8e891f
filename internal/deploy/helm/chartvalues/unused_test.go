package chartvalues

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	"helm.sh/helm/v4/pkg/chart/loader/archive"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// load makes a chart of a txtar archive, whose comment is a template. Chart.yaml is there by default.
func load(t *testing.T, text string) *chart.Chart {
	t.Helper()
	parsed := txtar.Parse([]byte(text))
	files := []*archive.BufferedFile{{Name: "templates/main.yaml", Data: parsed.Comment}}
	if !strings.Contains(text, "-- Chart.yaml --") {
		files = append(files, &archive.BufferedFile{Name: "Chart.yaml", Data: []byte("{apiVersion: v2, name: web, version: 1.0.0}")})
	}
	for _, file := range parsed.Files {
		files = append(files, &archive.BufferedFile{Name: file.Name, Data: file.Data})
	}
	c, err := loader.LoadFiles(files)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func derive(t *testing.T, text string) *Chart {
	t.Helper()
	return New(load(t, text), func(c *chart.Chart) Facts {
		var compiled *jsonschema.Schema
		if document, err := jsonschema.UnmarshalJSON(strings.NewReader(string(c.Schema))); err == nil {
			compiler := jsonschema.NewCompiler()
			if err := compiler.AddResource("file:///values.schema.json", document); err != nil {
				t.Fatal(err)
			}
			compiled = compiler.MustCompile("file:///values.schema.json")
		}
		return Facts{Schema: func() *jsonschema.Schema { return compiled }}
	})
}

func decoded(t *testing.T, text string) (values valueMap) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &values); err != nil {
		t.Fatal(err)
	}
	return values
}

func unusedIn(t *testing.T, c *Chart, values string) []Unused {
	t.Helper()
	documents, err := tree.ParseAll([]byte(values))
	if err != nil {
		t.Fatal(err)
	}
	return c.Reads(decoded(t, values)).Unused(documents[0].Root, decoded(t, values))
}

// rendered is what Helm's engine gives for some values without some of their keys.
func rendered(t *testing.T, text, values string, without ...Unused) (map[string]string, error) {
	t.Helper()
	c, given := load(t, text), decoded(t, values)
	for _, u := range without {
		var at any = given
		for _, step := range u.Path[:len(u.Path)-1] {
			if step.IsIndex {
				at = at.([]any)[step.Index]
			} else {
				at = at.(valueMap)[step.Key]
			}
		}
		delete(at.(valueMap), u.Node.Key)
	}
	if err := chartutil.ProcessDependencies(c, given); err != nil {
		return nil, err
	}
	top, err := util.ToRenderValues(c, given, common.ReleaseOptions{Name: "shop"}, nil)
	if err != nil {
		return nil, err
	}
	return engine.Engine{}.RenderWithContext(t.Context(), c, top)
}

const withDatabase = `
-- Chart.yaml --
apiVersion: v2
name: web
version: 1.0.0
dependencies:
- {name: postgres, version: 1.0.0, alias: db, condition: "db.enabled,useDatabase", tags: [storage], import-values: [{child: defaults, parent: shared}]}
-- charts/postgres/Chart.yaml --
{apiVersion: v2, name: postgres, version: 1.0.0}
-- charts/postgres/values.yaml --
defaults: {port: 5432}
-- charts/postgres/templates/a.yaml --
{{ .Values.password }} {{ (.Values.global).region }} {{ tpl (.Values.text | default "") . }}
`

func TestUnusedKeys(t *testing.T) {
	for name, c := range map[string]struct{ chart, values, want string }{
		"a typo":               {`{{ .Values.image.tag }}`, `{image: {tag: 1, tga: 2}, imgae: {}}`, "image.tga>image.tag imgae>image"},
		"a similar name":       {`{{ .Values.replicas }}`, `{replicaCount: 1}`, "replicaCount>replicas"},
		"a level too high":     {`{{ (.Values.server).port }}`, `{port: 1}`, "port>server.port"},
		"a level too deep":     {`{{ .Values.server.name }}{{ .Values.port }}`, `{server: {name: a, port: 1}}`, "server.port>port"},
		"dots for levels":      {`{{ (.Values.image).tag }}`, `{image.tag: 1}`, `["image.tag"]>image.tag`},
		"a switch that is off": {`{{ if .Values.on1 }}{{ .Values.a.b }}{{ end }}`, `{a: {b: 1, zzz: 2}}`, "a.zzz"},
		"with and variables":   {`{{ $v := .Values }}{{ with $v.a }}{{ .b }}{{ $.Values.c }}{{ end }}`, `{a: {b: 1, zzz: 1}, c: 1}`, "a.zzz"},
		"an assignment":        {`{{ $v := .Values.a }}{{ if .Values.c }}{{ $v = .Values.b }}{{ end }}{{ $v.x }}`, `{a: {x: 1}, b: {x: 1, zzz: 1}}`, "b.zzz"},
		"items and entries": {
			`{{ range .Values.l }}{{ .name }}{{ end }}{{ range $k, $v := .Values.m }}{{ $k }}{{ $v.port }}{{ end }}`,
			`{l: [{name: a}, {naem: b}], m: {any: {port: 1, zzz: 1}}}`, "l[1].naem>l[1].name m.any.zzz",
		},
		"a map that is passed on": {`{{ toYaml .Values.a }}{{ .Values.b | toJson | sha256sum }}`, `{a: {x: {y1: 1}}, b: {z: 1}}`, ""},
		"all values":              {`{{ toYaml .Values | sha256sum }}`, `{anything: 1}`, ""},
		"index, get and dig": {
			`{{ index .Values "a-b" "c" }}{{ get .Values.d "e" }}{{ dig "f" "g" .Values.h .Values.AsMap }}{{ hasKey .Values "i" }}`,
			`{a-b: {c: 1, zzz: 1}, d: {e: 1}, f: {g: 1, zzz: 1}, h: 1, i: 1}`, "a-b.zzz f.zzz",
		},
		"a computed key": {`{{ (index .Values.m .Values.which).x }}`, `{which: a, m: {a: {x: 1, zzz: 1}, b: {x: 1}}}`, "m.a.zzz"},
		"keys from a list": {
			`{{ range list "api-server" "worker" }}{{ (index $.Values (. | replace "-" "_" | printf "%sPod")).x }}{{ end }}`,
			`{api_serverPod: {x: 1}, workerPod: {x: 1}, zzz: {x: 1}}`, "zzz",
		},
		"a path that is split": {
			`{{ define "get" }}{{ $at := .root }}{{ range splitList "." .path }}{{ $at = index $at . }}{{ end }}{{ $at }}{{ end }}` +
				`{{ include "get" (dict "root" .Values "path" "a.b") }}`, `{a: {b: 1, zzz: 1}}`, "a.zzz",
		},
		"a path that is not known": {
			`{{ $at := .Values }}{{ range splitList "." .Values.path }}{{ $at = index $at . }}{{ end }}{{ $at }}`,
			`{path: a.b.c.d.e.f.g, a: {b: {c: {d: {e: {f: {g: 1}}}}}}}`, "",
		},
		"a key from a template": {`{{ define "key" }}a{{ end }}{{ (index .Values (include "key" .)).x }}`, `{a: {x: 1}, zzz: {x: 1}}`, "zzz"},
		"include with a dict": {
			`{{ define "p" }}{{ .of.x }}{{ .context.Values.c }}{{ end }}{{ include "p" (dict "of" .Values.a "context" $) }}{{ template "p" dict "of" .Values.b "context" . }}`,
			`{a: {x: 1}, b: {x: 1, zzz: 1}, c: 1}`, "b.zzz",
		},
		"a template that nothing calls": {`{{ define "p" }}{{ .Values.a }}{{ end }}`, `{a: 1}`, "a"},
		"a computed template": {
			`{{ define "kind.a" }}{{ .Values.a }}{{ end }}{{ define "other" }}{{ .Values.b }}{{ end }}{{ include (print "kind." .Values.kind) . }}`,
			`{kind: a, a: 1, b: 1}`, "b",
		},
		"recursion": {
			`{{ define "r" }}{{ .name }}{{ range .below }}{{ include "r" . }}{{ end }}{{ end }}{{ include "r" .Values.a }}`,
			`{a: {name: 1, zzz: 1, below: [{below: [{below: [{name: 2}]}]}]}}`, "a.zzz",
		},
		"merged maps": {
			`{{ $m := mergeOverwrite (deepCopy .Values.a) .Values.b }}{{ $m.x.y1 }}`, `{a: {x: {y1: 1}}, b: {x: {y1: 2, zzz: 1}}}`, "b.x.zzz",
		},
		"a merge into the values": {
			"{{ $_ := mergeOverwrite .Values .Values.override }}\n-- templates/a.yaml --\n{{ .Values.a }}", `{override: {a: 1, zzz: 1}}`, "override.zzz",
		},
		"a write to the dot":  {"{{ $_ := set $ \"Own\" .Values.a }}\n-- templates/a.yaml --\n{{ .Own.x }}", `{a: {x: 1, zzz: 1}}`, "a.zzz"},
		"a write in a helper": {`{{ define "w" }}{{ $_ := set .to "k" .from }}{{ end }}{{ $d := dict }}{{ $e := dict }}{{ include "w" (dict "to" $d "from" .Values.a) }}{{ include "w" (dict "to" $e "from" .Values.a) }}{{ $e.k.x }}`, `{a: {x: 1, zzz: 1}}`, "a.zzz"},
		"a write to an item":  {`{{ range .Values.l }}{{ $_ := set . "root" $ }}{{ .root.Values.a }}{{ end }}`, `{l: [{}], a: 1, zzz: 1}`, "zzz"},
		"a value of the last pass": {
			`{{ $last := dict }}{{ range .Values.l }}{{ $last.x }}{{ $last = . }}{{ end }}`, `{l: [{x: 1, zzz: 1}, {}]}`, "l[0].zzz",
		},
		"break": {`{{ $v := dict }}{{ range list 1 2 }}{{ $v = $.Values.a }}{{ if true }}{{ break }}{{ end }}{{ $v = dict }}{{ end }}{{ $v.x }}`, `{a: {x: 1, zzz: 1}}`, "a.zzz"},
		"YAML that is decoded again": {
			`{{ define "y" }}{{ toYaml .a }}{{ end }}{{ (include "y" .Values | fromYaml).x }}`, `{a: {x: 1, zzz: 1}}`, "a.zzz",
		},
		"YAML under another key": {`{{ define "y" }}k: {{ toJson .a }}{{ end }}{{ (include "y" .Values | fromYaml).k.x }}`, `{a: {x: 1}}`, ""},
		"pick":                   {`{{ toYaml (pick .Values "a") }}`, `{a: {x: 1}, zzz: 1}`, "zzz"},
		"a key that fills a map": {`{{ if .Values.a }}on {{ .Values.a.secret }}{{ end }}`, `{a: {zzz: 1}}`, ""},
		"text in the values": {
			`{{ define "n" }}{{ .Values.viaInclude }}{{ end }}{{ tpl (toYaml .Values.env) . }}`,
			`{env: {a: '{{ .Values.own.x }}{{ include "n" . }}'}, own: {x: 1, zzz: 1}, viaInclude: 1}`, "own.zzz",
		},
		"text with another dot": {`{{ range .Values.l }}{{ tpl $.Values.text . }}{{ end }}`, `{text: '{{ .x }}', l: [{x: 1, zzz: 1}]}`, "l[0].zzz"},
		"text for another program": {
			`{{ toYaml .Values.alerts }}{{ tpl .Values.name . }}`, `{alerts: {body: '{{ toJson . }}'}, name: a, zzz: 1}`, "zzz",
		},
		"text in the defaults": {"{{ tpl .Values.text . }}\n-- values.yaml --\ntext: '{{ .Values.a }}'", `{a: 1, zzz: 1}`, "zzz"},
		"text in a file": {
			"{{ range $name, $_ := .Files.Glob \"files/*\" }}{{ tpl ($.Files.Get $name) $ }}{{ end }}\n-- files/a --\n{{ .Values.a }}\n-- README.md --\n{{ .Values.b }}",
			`{a: 1, b: 1}`, "b",
		},
		"text that is built":      {`{{ tpl (printf "{{ .Values.m.%s }}" .Values.which) . }}`, `{which: a, m: {a: 1}, zzz: 1}`, "zzz"},
		"what the schema demands": {"\n-- values.schema.json --\n" + `{"required": ["a"]}`, `{a: 1, zzz: 1}`, "zzz"},
		"a subchart": {
			`{{ .Values.shared.port }}{{ .Subcharts.db.Values.user }}` + withDatabase,
			`{db: {enabled: true, user: a, text: '{{ .Values.own }}', own: 1, zzz: 1}, password: a, useDatabase: true, tags: {storage: true, zzz: true},
			  global: {region: a, zzz: 1}, shared: {port: 1}, postgres: {}}`, "db.zzz password>db.password tags.zzz global.zzz postgres",
		},
	} {
		t.Run(name, func(t *testing.T) {
			values := strings.ReplaceAll(c.values, "\t", " ")
			unused := unusedIn(t, derive(t, c.chart), values)
			var got []string
			for _, u := range unused {
				got = append(got, strings.TrimSuffix(u.Path.Name()+">"+u.Meant.Name(), ">"))
			}
			if diff := gocmp.Diff(c.want, strings.Join(got, " ")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			with, errWith := rendered(t, c.chart, values)
			without, errWithout := rendered(t, c.chart, values, unused...)
			if err := cmp.Or(errWith, errWithout); err != nil {
				t.Fatal(err)
			}
			if diff := gocmp.Diff(with, without); diff != "" {
				t.Errorf("the unused keys change what Helm renders (-with +without):\n%s", diff)
			}
		})
	}
}

func TestAMissingLibraryMayReadAnything(t *testing.T) {
	const declared = "\n-- Chart.yaml --\n{apiVersion: v2, name: web, version: 1.0.0, dependencies: [{name: common}]}"
	for template, want := range map[string]int{`{{ include "common.all" . }}`: 0, `{{ .Values.a }}`: 1} {
		if got := unusedIn(t, derive(t, template+declared), `{common: {a: 1}, global: {a: 1}, zzz: 1}`); len(got) != want {
			t.Errorf("%s: got %v, want %d", template, got, want)
		}
	}
}

func TestTheTextsOfOneReleaseDoNotReachAnother(t *testing.T) {
	c := derive(t, `{{ tpl .Values.text . }}`)
	path := fieldpath.Parse(".a")
	if !c.Reads(valueMap{"text": "{{ .Values.a }}"}).Has(path) || c.Reads(valueMap{"text": "plain"}).Has(path) {
		t.Error("only the first release reads a")
	}
}

func TestAChartThatIsTooCostlyCountsAsReadingEverything(t *testing.T) {
	template := `{{ $l := list 1 2 3 4 5 6 7 8 9 }}` + strings.Repeat(`{{ range $l }}`, 12) + `{{ $.Values.a }}` + strings.Repeat(`{{ end }}`, 12)
	if got := unusedIn(t, derive(t, template), `{zzz: 1}`); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}

// generator writes random templates in which every expression is a map or nil, so that most of them execute.
type generator struct{ *rand.Rand }

func (g generator) key() string { return string(rune('a' + g.IntN(3))) }

func (g generator) expression(depth int) string {
	if depth == 0 {
		return []string{"$v", "$w", "$d", "$root.Values." + g.key(), "$root.Values." + g.key()}[g.IntN(5)]
	}
	x, y, k := g.expression(depth-1), g.expression(depth-1), g.key()
	return "(" + []string{
		fmt.Sprintf("(%s).%s | default dict", x, k), fmt.Sprintf("default %s %s", x, y), fmt.Sprintf("dict %q %s", k, x),
		fmt.Sprintf("merge (dict) (deepCopy %s) (deepCopy %s)", x, y), fmt.Sprintf("omit %s %q", x, k), fmt.Sprintf("pick %s %q", x, k),
		fmt.Sprintf(`include "same" %s | fromYaml`, x), fmt.Sprintf(`include "wrapped" %s | fromYaml`, x),
		fmt.Sprintf("dig %q %s %s", k, x, y), fmt.Sprintf("append (list %s) %s | last", x, y), fmt.Sprintf("ternary %s %s (hasKey $v %q)", x, y, k),
	}[g.IntN(11)] + ")"
}

func (g generator) statements(depth int) (text string) {
	for range 3 {
		x, body := g.expression(g.IntN(3)), ""
		if depth > 0 {
			body = g.statements(depth - 1)
		}
		text += []string{
			"{{ $v = " + x + " }}", "{{ $w = " + x + " }}", fmt.Sprintf("{{ $_ := set $d %q (deepCopy %s) }}", g.key(), x),
			fmt.Sprintf("{{ $_ := mergeOverwrite $w (deepCopy %s) }}", x), fmt.Sprintf("{{ toJson (%s).%s }}", x, g.key()),
			fmt.Sprintf("{{ hasKey %s %q }}", x, g.key()), "{{ if " + x + " }}1" + body + "{{ else }}0{{ end }}", "{{ range $v = " + x + " }}." + body + "{{ end }}",
		}[g.IntN(8)]
	}
	return text
}

func (g generator) values(depth int) string {
	var entries []string
	for _, key := range []string{"a", "b", "c"} {
		if depth == 4 || depth > 0 && g.IntN(4) > 0 {
			entries = append(entries, key+": "+g.values(depth-1))
		}
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

func TestNoKeyThatChangesTheOutputIsUnused(t *testing.T) {
	const head = `{{ define "same" }}{{ toYaml . }}{{ end }}{{ define "wrapped" }}a: {{ toJson . }}{{ end }}` +
		`{{ $root := . }}{{ $v := dict }}{{ $w := .Values.a }}{{ $d := dict }}`
	tried := 0
	for seed := range uint64(300) {
		g := generator{rand.New(rand.NewPCG(seed, 0))}
		template, values := head+g.statements(2), g.values(4)
		unused := unusedIn(t, derive(t, template), values)
		with, err := rendered(t, template, values)
		if err != nil || len(unused) == 0 {
			continue
		}
		tried++
		if without, err := rendered(t, template, values, unused...); err != nil || !gocmp.Equal(with, without) {
			var paths []string
			for _, u := range unused {
				paths = append(paths, u.Path.Name())
			}
			t.Errorf("seed %d: %v change the output of\n%s\nwith %s: %v", seed, paths, template[len(head):], values, err)
		}
	}
	if tried < 100 {
		t.Errorf("only %d templates had an unused key", tried)
	}
}
