package operators_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
)

func TestIndex(t *testing.T) {
	if len(operators.All()) < 50 || !slices.IsSorted(operators.Names()) {
		t.Errorf("want at least 50 operators in order of name: %v", operators.Names())
	}
	owners, expected := map[string]string{}, map[string]bool{}
	for _, o := range operators.All() {
		if _, err := os.Stat(filepath.Join("data", operators.FileName(o.Name))); err != nil {
			t.Fatalf("%v; run the generator", err)
		}
		expected[operators.FileName(o.Name)], expected[operators.RulesFileName(o.Name)] = true, true
		for _, name := range append([]string{o.Name}, o.Aliases...) {
			if operators.Named(name) != o {
				t.Errorf("%s names two operators", name)
			}
		}
		used := map[string]bool{}
		for _, k := range o.Kinds() {
			name := k.Name + "." + k.Group
			if owner := owners[name]; owner != "" && owner != o.ChannelOf {
				t.Errorf("%s and %s both have %s", owner, o.Name, name)
			}
			owners[name], used[k.Group] = o.Name, true
		}
		for _, group := range o.Groups {
			if !used[group] {
				t.Errorf("%s has no kind in %s", o.Name, group)
			}
		}
	}
	files, _ := filepath.Glob("data/*")
	var size int64
	expected[operators.CommunityFile] = true
	for _, file := range append(files, operators.CommunityFile) {
		info, err := os.Stat(file)
		if err != nil || !expected[filepath.Base(file)] {
			t.Fatalf("%s belongs to no operator, or cannot be read: %v", file, err)
		}
		size += info.Size()
	}
	if size > 20e6 {
		t.Errorf("the catalog takes %d bytes", size)
	}
}

// TestAllOfItDecodesAndHasNoText also shows that a file's bytes follow from its releases alone.
func TestAllOfItDecodesAndHasNoText(t *testing.T) {
	for _, o := range operators.All() {
		seen := map[*openapi.Schema]bool{}
		var visit func(*openapi.Schema)
		visit = func(s *openapi.Schema) {
			if s == nil || seen[s] {
				return
			}
			seen[s] = true
			if s.Description()+s.Title() != "" || s.Example() != nil || s.Rules() != nil {
				t.Errorf("%s has text", o.Name)
			}
			for _, child := range s.Properties() {
				visit(child)
			}
			visit(s.Items())
			visit(s.Values())
		}
		for _, version := range o.Versions().List() {
			for k := range o.Document(version).Kinds() {
				visit(k.Schema())
			}
		}
		data, _ := os.ReadFile(filepath.Join("data", operators.FileName(o.Name)))
		if len(seen) == 0 || !bytes.Equal(data, operators.NewBuilder(o).Bytes()) {
			t.Errorf("%s has %d nodes, or is written anew with other bytes", o.Name, len(seen))
		}
	}
}

func TestAnotherFormatIsRefused(t *testing.T) {
	if _, err := operators.Load(operators.Row{}, []byte("kubelore operators 2\n{}\n")); err == nil {
		t.Error("no error")
	}
}

func TestPins(t *testing.T) {
	known := strings.Fields("1.5.0 2.9.3 2.10.0 2.10.1 2.14.0 2.14.1 2.14.3 2.17.0")
	for text, want := range map[string]string{
		"keda":               strings.Join(known, " "),
		"keda@2.14":          "2.14.3",
		"keda@v2.14.1":       "2.14.1",
		"keda@2":             "2.17.0",
		"keda@2.10..2.14":    "2.10.0 2.10.1 2.14.0 2.14.1 2.14.3",
		"keda@2.10.1..2.13":  "2.10.1",
		"keda@2.14.3..2.30":  "2.14.3 2.17.0 ahead",
		"keda@2.18":          "2.17.0 ahead",
		"keda@3..4":          "2.17.0 ahead",
		"keda@2.10.2":        "2.10.1 ahead",
		"keda@2.14.2":        "keda@2.14.2: no such release is known; 2.14.1 is followed by 2.14.3",
		"keda@1.99":          "keda@1.99: no such release is known; 1.5.0 is followed by 2.9.3",
		"keda@0.1":           "keda@0.1: the oldest known release of keda is 1.5.0",
		"keda@2.14..2.10":    "keda@2.14..2.10: the range runs backwards",
		"keda@":              "keda@: want a stable version or a range of them",
		"keda@2.14..":        "keda@2.14..: want a stable version or a range of them",
		"keda@2.14.0-rc.1":   "keda@2.14.0-rc.1: want a stable version or a range of them",
		"keda@2.14.0.1":      "keda@2.14.0.1: want a stable version or a range of them",
		"kead@2.14":          `no operator is named "kead"; did you mean keda?`,
		"cnpg@2.14.3..2.14":  "2.14.3",
		"argocd@99999999999": "argocd@99999999999: want a stable version or a range of them",
	} {
		pin, err := operators.ParsePin(text)
		var versions []string
		var ahead bool
		if err == nil {
			versions, ahead, err = pin.Among(known)
		}
		got := strings.Join(versions, " ")
		if ahead {
			got += " ahead"
		}
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), ", such as")
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestVersions(t *testing.T) {
	keda := operators.Named("keda")
	a, b := keda.Select("2.10.0", "2.10.1", "2.11.0", "2.14.0", "0.0.0"), keda.Select("2.11.0", "2.11.1")
	var none operators.Versions
	got := fmt.Sprint([]operators.Versions{a, a.And(b), none.Or(a).Or(b), a.Without(b), a.And(none)}, a.Oldest(), " ", a.Newest())
	want := "[2.10.0..2.11.0,2.14.0 2.11.0 2.10.0..2.11.1,2.14.0 2.10.0..2.10.1,2.14.0 ]2.10.0 2.14.0"
	if got != want || !a.Has("2.14.0") || a.Has("2.14.1") || a.Has("0.0.0") {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestKindsOfSharedGroupsAndChannels(t *testing.T) {
	var got []string
	for _, k := range slices.Concat(operators.OfKind("argoproj.io", "Rollout"), operators.OfKind("argoproj.io", "rollout"),
		operators.OfKind("gateway.networking.k8s.io", "HTTPRoute")) {
		got = append(got, k.Operator.Name)
	}
	if d := cmp.Diff([]string{"argo-rollouts", "gateway-api", "gateway-api-experimental"}, got); d != "" {
		t.Error(d)
	}
}

func TestReleasesShareTheirNodes(t *testing.T) {
	spec := func(version string) *openapi.Schema {
		return operators.Named("keda").Document(version).Kind("keda.sh/v1alpha1", "ScaledObject").Schema().Property("spec")
	}
	if a, b := spec("2.13.0"), spec("2.14.0"); a == b || a.Property("pollingInterval") != b.Property("pollingInterval") {
		t.Error("want different specs that share an unchanged field")
	}
}

// accepted judges an object for all releases, as check would.
func accepted(tb testing.TB, kind *operators.Kind, version, text string) (_ operators.Versions, compiled int) {
	tb.Helper()
	var object map[string]any
	if err := kjson.Unmarshal([]byte(text), &object); err != nil {
		tb.Fatal(err)
	}
	var versions operators.Versions
	projections := kind.Project(version, object, kind.Operator.Versions())
	for _, p := range projections {
		definition, err := custom.Compile(p.CRD)
		if err != nil {
			tb.Fatal(err)
		}
		outcome, err := definition.Validate(tb.Context(), version, object)
		if err != nil {
			tb.Fatal(err)
		}
		if len(outcome.Problems)+len(outcome.Pruned) == 0 {
			versions = versions.Or(p.Versions)
		}
	}
	return versions, len(projections)
}

const serviceMonitor = `{"apiVersion": "monitoring.coreos.com/v1", "kind": "ServiceMonitor", "metadata": {"name": "web"},
	"spec": {"selector": {"matchLabels": {"app": "web"}}, "endpoints": [{"port": "http", "interval": "30s",
	"relabelings": [{"sourceLabels": ["a"], "targetLabel": "b"}]}]}}`

func TestAnObjectIsJudgedByFewProjections(t *testing.T) {
	scaled := operators.OfKind("keda.sh", "ScaledObject")[0]
	got, _ := accepted(t, scaled, "v1alpha1", `{"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject",
		"spec": {"scaleTargetRef": {"name": "web"}, "initialCooldownPeriod": 5, "triggers": [{"type": "cpu", "metadata": {}}]}}`)
	if want := "2.14.0.." + scaled.Operator.Versions().Newest(); got.String() != want {
		t.Errorf("accepted by %s, want %s", got, want)
	}
	monitor := operators.OfKind("monitoring.coreos.com", "ServiceMonitor")[0]
	got, compiled := accepted(t, monitor, "v1", serviceMonitor)
	if got.String() != monitor.Versions().String() || compiled*3 > len(monitor.Definitions()) {
		t.Errorf("accepted by %s, with %d projections of %d CRDs", got, compiled, len(monitor.Definitions()))
	}
}

func TestRulesAreKnownOf(t *testing.T) {
	route := operators.OfKind("gateway.networking.k8s.io", "HTTPRoute")[0]
	if route.In("0.7.0").HasRules("") || !route.In("1.0.0").HasRules("v1") || route.In("1.0.0").HasRules("v9") {
		t.Error("HTTPRoute's CEL rules came with 0.8")
	}
	if crd := route.In("1.0.0").CRD(); !json.Valid(crd) || bytes.Contains(crd, []byte("x-kubernetes-validations")) {
		t.Error("want a CRD without rules")
	}
}

// TestTheManualListsThem keeps the list at the end of docs/operators.md, which credits each project.
func TestTheManualListsThem(t *testing.T) {
	path := testenv.Root(t, "docs", "operators.md")
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	const marker = "<!-- The list is generated. -->\n"
	text, _, _ := strings.Cut(string(page), marker)
	var links []string
	for _, o := range operators.All() {
		links = append(links, fmt.Sprintf("[%s](https://github.com/%s)", o.Name, o.Repository))
	}
	testenv.Golden(t, path, []byte(text+marker+strings.Join(links, ",\n")+".\n"))
}

// fresh is an operator of which nothing has been decoded yet.
func fresh(b *testing.B, name string) *operators.Operator {
	b.Helper()
	data, _ := os.ReadFile(filepath.Join("data", operators.FileName(name)))
	o, err := operators.Load(operators.Named(name).Row, data)
	if err != nil {
		b.Fatal(err)
	}
	return o
}

func BenchmarkJudgeServiceMonitorForAllReleases(b *testing.B) {
	var compiled int
	for b.Loop() {
		_, compiled = accepted(b, fresh(b, "prometheus-operator").Kind("monitoring.coreos.com", "ServiceMonitor"), "v1", serviceMonitor)
	}
	b.ReportMetric(float64(compiled), "projections")
}

func BenchmarkHistoryOfServiceMonitor(b *testing.B) {
	for b.Loop() {
		o := fresh(b, "prometheus-operator")
		kinds := []*operators.Kind{o.Kind("monitoring.coreos.com", "ServiceMonitor")}
		var series []history.Snapshot
		for _, version := range o.Versions().List() {
			series = append(series, history.Snapshot{Label: version, Spec: operators.DocumentOf(kinds, version)})
		}
		history.Across(series, "monitoring.coreos.com", "ServiceMonitor", "")
	}
}
