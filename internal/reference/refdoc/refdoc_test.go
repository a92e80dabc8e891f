package refdoc_test

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(t testing.TB, text string) *openapi.Document {
	t.Helper()
	doc, err := openapi.Parse("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// crd wraps the properties of a root schema, in YAML's flow style.
func crd(t testing.TB, properties string) *openapi.Document {
	return parse(t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {group: example.com, names: {kind: W},
		versions: [{name: v1, served: true, schema: {openAPIV3Schema: {type: object, properties: {`+properties+`}}}}]}}`)
}

func first(doc *openapi.Document) refdoc.Subject {
	return refdoc.Subject{Kind: slices.Collect(doc.Kinds())[0]}
}

func page(t testing.TB, subject refdoc.Subject, options refdoc.Options) *refdoc.Page {
	t.Helper()
	ref, err := refdoc.Build([]refdoc.Subject{subject}, options)
	if err != nil {
		t.Fatal(err)
	}
	return ref.Pages[0]
}

// rows indexes fields by "section name".
func rows(p *refdoc.Page) map[string]*refdoc.Field {
	all := map[string]*refdoc.Field{}
	for _, s := range p.Sections {
		for _, f := range s.Fields {
			all[s.Title+" "+f.Name] = f
		}
	}
	return all
}

func wantTypes(t *testing.T, p *refdoc.Page, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for key, f := range rows(p) {
		if _, ok := want[key]; ok {
			got[key] = f.Type
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("types (-want +got):\n%s", diff)
	}
}

func table(t *testing.T, name string) []string {
	return strings.Split(strings.TrimSpace(read(t, testenv.Shared(t, "expected", name))), "\n")[1:]
}

func TestPathsMatchThePublishedPulsarReference(t *testing.T) {
	var got []string
	for _, s := range page(t, first(parse(t, read(t, testenv.Shared(t, "crds/kaap/0.4.0/pulsarclusters.yaml")))), refdoc.Options{}).Sections {
		for _, f := range s.Fields {
			got = append(got, fmt.Sprintf("%s\t%s\t%s\t%t", s.Title, f.Name, f.Type, f.Required))
		}
	}
	want := table(t, "pulsarcluster-paths.tsv")
	slices.Sort(got)
	slices.Sort(want)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("rows (-want +got):\n%s", diff)
	}
}

func TestTypesMatchThePublishedContainerClusterReference(t *testing.T) {
	doc := parse(t, read(t, testenv.Shared(t, "crds/kubeform/containerclusters.yaml")))
	got := rows(page(t, first(doc), refdoc.Options{Layout: refdoc.Types}))
	yes := map[bool]string{true: "yes", false: "no"}
	for _, line := range table(t, "containercluster-types.tsv") {
		want := strings.Split(line, "\t")
		f := got[want[0]+" "+want[1]]
		if f == nil {
			t.Errorf("missing: %s", line)
			continue
		}
		for i, cell := range []string{f.Type, yes[!f.Required], yes[f.Deprecated]} {
			if want[2+i] != "-" && want[2+i] != cell {
				t.Errorf("%s: got %s", line, cell)
			}
		}
	}
}

func TestTypeSpellings(t *testing.T) {
	widget := refdoc.Subject{Kind: parse(t, read(t, "../../../testdata/reference/awkward.yaml")).Kind("example.com/v1", "Widget")}
	for name, want := range map[string][3]string{
		"size":     {"integer", "int32", "number"},
		"mode":     {"string", "string", `"fast" | "s|ow"`},
		"modes":    {"[]string", "[]string", `("a" | "b")[]`},
		"port":     {"int or string", "IntOrString", "number | string"},
		"note":     {"string", "string", "string | null"},
		"anything": {"map[string]JSON", "map[string]JSON", "Record<string, unknown>"},
		"raw":      {"JSON", "JSON", "unknown"},
		"grid":     {"[][]object", "[][]WidgetSpecGrid", "object[][]"},
	} {
		wantTypes(t, page(t, widget, refdoc.Options{}), map[string]string{"Widget.spec " + name: want[0], "Widget.spec.grid[index][index] cell": "string"})
		wantTypes(t, page(t, widget, refdoc.Options{Layout: refdoc.Types}), map[string]string{"WidgetSpec " + name: want[1]})
		wantTypes(t, page(t, widget, refdoc.Options{Layout: refdoc.Flat}), map[string]string{"Widget spec." + name: want[2]})
	}
}

func TestAddingAVersionChangesNoLink(t *testing.T) {
	doc := parse(t, read(t, "../../../testdata/reference/awkward.yaml"))
	var all []refdoc.Subject
	for k := range doc.Kinds() {
		all = append(all, refdoc.Subject{Kind: k})
	}
	links := func(p *refdoc.Page) []string {
		out := []string{p.File}
		for _, s := range p.Sections {
			out = append(out, s.Anchor)
		}
		return out
	}
	for _, layout := range []refdoc.Layout{refdoc.Paths, refdoc.Types} {
		together, err := refdoc.Build(all, refdoc.Options{Layout: layout})
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range together.Pages {
			alone := page(t, refdoc.Subject{Kind: doc.Kind(p.APIVersion, p.Kind)}, refdoc.Options{Layout: layout})
			if diff := cmp.Diff(links(alone), links(p)); diff != "" {
				t.Errorf("%s %s (-alone +together):\n%s", p.APIVersion, p.Kind, diff)
			}
		}
	}
}

func TestRecursionIsALink(t *testing.T) {
	tree := first(parse(t, read(t, "../../../testdata/reference/recursive.json")))
	paths := rows(page(t, tree, refdoc.Options{}))
	types := rows(page(t, tree, refdoc.Options{Layout: refdoc.Types}))
	flat := rows(page(t, tree, refdoc.Options{Layout: refdoc.Flat}))
	got := []string{paths["Tree.root children"].Link, paths["Tree graft"].Link, types["Node children"].Type, types["Tree graft"].Type, flat["Tree root.children"].SameAs.Title}
	if diff := cmp.Diff([]string{"example.com-v1-tree.root", "example.com-v1-tree", "[]Node", "Tree", "root"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestLookAlikes(t *testing.T) {
	const body = `{type: object, properties: {a: {type: string}}}`
	const other = `{type: object, properties: {b: {type: string}}}`
	w := first(crd(t, `spec: `+body+`, status: {type: object, properties: {applied: `+body+`, one: `+other+`, two: `+other+`}}`))
	wantTypes(t, page(t, w, refdoc.Options{Layout: refdoc.Types}), map[string]string{"WStatus applied": "WSpec", "WStatus one": "WStatusOne", "WStatus two": "WStatusTwo"})
	merged := page(t, w, refdoc.Options{Layout: refdoc.Types, MergeTypes: true})
	wantTypes(t, merged, map[string]string{"WStatus two": "WStatusOne"})
	if diff := cmp.Diff([]refdoc.Link{{"W", "example.com-v1-w"}, {"WStatus", "example.com-v1-w-wstatus"}}, merged.Sections[1].AppearsOn); diff != "" {
		t.Errorf("where WSpec appears: %s", diff)
	}
}

// inlined writes a built-in type out as a CRD generator would.
func inlined(s *openapi.Schema) string {
	parts := []string{"type: " + strconv.Quote(s.Type())}
	if s.Items() != nil {
		parts = append(parts, "items: "+inlined(s.Items()))
	}
	if s.Values() != nil {
		parts = append(parts, "additionalProperties: "+inlined(s.Values()))
	}
	var properties []string
	for name, field := range s.Properties() {
		if name == "metadata" {
			properties = append(properties, "metadata: {type: object}")
		} else {
			properties = append(properties, name+": "+inlined(field))
		}
	}
	return "{" + strings.Join(parts, ", ") + ", properties: {" + strings.Join(properties, ", ") + "}}"
}

func TestEmbeddedTypesAreRecognised(t *testing.T) {
	for release := range catalog.Releases().All() {
		doc, err := catalog.Document(release)
		if err != nil {
			t.Fatal(err)
		}
		container := inlined(doc.Definition("io.k8s.api.core.v1.Container"))
		w := first(crd(t, `spec: {type: object, properties: {
			pod: `+inlined(doc.Definition("io.k8s.api.core.v1.PodTemplateSpec"))+`,
			sidecars: {type: array, items: `+container+`},
			extended: `+strings.Replace(container, "properties: {", "properties: {extra: {type: string}, ", 1)+`,
			partial: {type: object, properties: {metadata: {type: object}, spec: {type: object, properties: {nodeName: {type: string}}}}},
			secretRef: {type: object, properties: {name: {type: string}}},
			strictRef: {type: object, properties: {name: {type: string, maxLength: 9}}},
			owner: {type: object, properties: {name: {type: string}}}}}`))
		wantTypes(t, page(t, w, refdoc.Options{Layout: refdoc.Types}), map[string]string{
			"W metadata": "Kubernetes meta/v1.ObjectMeta", "WSpec pod": "Kubernetes core/v1.PodTemplateSpec",
			"WSpec sidecars": "[]Kubernetes core/v1.Container", "WSpec secretRef": "Kubernetes core/v1.LocalObjectReference",
			"WSpec extended": "WSpecExtended", "WSpec partial": "WSpecPartial", "WSpec strictRef": "WSpecStrictRef", "WSpec owner": "WSpecOwner",
		})
	}
}

func TestFoldingKeepsWhatDiffers(t *testing.T) {
	object := func(extra string) string {
		return `{type: object, properties: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}, g: {}, h: {}` + extra + `}}`
	}
	late := object(", late: {}")
	old := crd(t, "one: "+late+", same: "+late+", newer: "+object("")+", secret: "+late)
	current := crd(t, "one: "+late+", same: "+late+", newer: "+late+", secret: "+late+", worded: "+object(", late: {description: Late.}"))
	subject := first(current)
	subject.Series = []history.Snapshot{{Label: "v1", Spec: old}, {Label: "v2", Spec: current}}
	pattern, _ := fieldpath.ParsePattern("secret.a")
	p := page(t, subject, refdoc.Options{Fold: true, Sensitive: []fieldpath.Pattern{pattern}})
	folded := map[string]string{}
	for _, s := range p.Sections {
		if s.SameAs != nil {
			folded[s.Title] = s.SameAs.Title
		}
	}
	if diff := cmp.Diff(map[string]string{"W.same": "W.one"}, folded); diff != "" {
		t.Error(diff)
	}
	all := rows(p)
	if diff := cmp.Diff([]string{"v2", "", "v2"}, []string{all["W.newer late"].Since, all["W.one late"].Since, all["W worded"].Since}); diff != "" {
		t.Errorf("since marks: %s", diff)
	}
}

func TestSensitivePatterns(t *testing.T) {
	widget := refdoc.Subject{Kind: parse(t, read(t, "../../../testdata/reference/awkward.yaml")).Kind("example.com/v1", "Widget")}
	for text, extra := range map[string]string{
		"*Token": "spec.login.apiToken", "login.api*": "spec.login.apiToken", ".spec.**.one": "spec.ab.c.one",
		"Widget.spec.size": "spec.size", "spec.grid[index].cell": "spec.grid.cell", ".size": "", "Gadget.spec.size": "",
	} {
		pattern, err := fieldpath.ParsePattern(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, layout := range []refdoc.Layout{refdoc.Paths, refdoc.Types, refdoc.Flat} {
			var got []string
			for _, v := range page(t, widget, refdoc.Options{Layout: layout, Sensitive: []fieldpath.Pattern{pattern}}).Sensitive {
				got = append(got, v.Path)
			}
			if diff := cmp.Diff(slices.Sorted(strings.FieldsSeq("spec.login.password "+extra)), got); diff != "" {
				t.Errorf("%s in %s: %s", text, layout, diff)
			}
		}
	}
}

func TestDefinitionsThatDoubleAtEveryLevel(t *testing.T) {
	definitions := `"D40": {"properties": {"leaf": {"type": "string"}}}`
	for i := range 40 {
		kind := ""
		if i == 0 {
			kind = `"x-kubernetes-group-version-kind": [{"group": "g", "version": "v1", "kind": "K"}],`
		}
		definitions += fmt.Sprintf(`, "D%d": {%s "properties": {"a": {"$ref": "#/definitions/D%d"}, "b": {"$ref": "#/definitions/D%[3]d"}}}`, i, kind, i+1)
	}
	subject := first(parse(t, `{"swagger": "2.0", "paths": {}, "definitions": {`+definitions+`}}`))
	if _, err := refdoc.Build([]refdoc.Subject{subject}, refdoc.Options{}); err == nil || !strings.Contains(err.Error(), "g/v1 K has more than") {
		t.Errorf("unfolded: got %v, want the limit", err)
	}
	for _, options := range []refdoc.Options{{Fold: true}, {Layout: refdoc.Flat, Fold: true}, {Layout: refdoc.Types}} {
		if n := len(rows(page(t, subject, options))); n > 200 {
			t.Errorf("%+v: %d rows", options, n)
		}
	}
}
