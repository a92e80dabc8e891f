package conformance_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/apiserver"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

var (
	admissionSeed    = flag.Uint64("admission-seed", 1, "the seed of the generated cases of admission")
	admissionCases   = flag.Int("admission-cases", 400, "how many cases of Pod Security, and of policies, are generated")
	admissionRelease = flag.Int("admission-release", 34, "the minor release of the server that is asked about them")
)

type (
	object = map[string]any
	list   = []any
)

// dice makes the choices of generated cases.
type dice struct{ *rand.Rand }

func (d dice) of(choices ...any) any { return choices[d.IntN(len(choices))] }

// maybe sets a field to one of some values, once in so many times.
func (d dice) maybe(times int, o object, key string, choices ...any) {
	if d.IntN(times) == 0 {
		o[key] = d.of(choices...)
	}
}

// admitter compares our verdicts with a real server's.
type admitter struct {
	t      *testing.T
	server *apiserver.Server
	counts map[finding.Severity]int // of the server's verdicts; 0 is a pass
	missed int
}

func newAdmitter(t *testing.T, flags ...string) *admitter {
	return &admitter{t: t, server: testenv.Server(t, finding.Release(*admissionRelease), flags...), counts: map[finding.Severity]int{}}
}

func (a *admitter) post(o object, query string) apiserver.Response {
	a.t.Helper()
	body, _ := json.Marshal(o)
	e := manifest.ReadAll(body)[0]
	path, plural, namespaced := strings.Replace("/apis/"+e.APIVersion, "/apis/v1", "/api/v1", 1), strings.ToLower(e.Kind)+"s", true
	if api := catalog.Embedded().API(e.APIVersion, e.Kind); api != nil {
		plural, namespaced = api.Plural, api.Namespaced
	}
	if namespaced && e.Namespace == "" {
		path += "/namespaces/default"
	} else if namespaced {
		path += "/namespaces/" + e.Namespace
	}
	response, err := a.server.Do(a.t.Context(), http.MethodPost, path+"/"+plural+query, body)
	if err != nil {
		a.t.Fatal(err)
	}
	return response
}

func (a *admitter) create(objects ...object) {
	a.t.Helper()
	for _, o := range objects {
		if response := a.post(o, ""); response.Status != http.StatusCreated {
			a.t.Fatalf("creating %v: %s", o, response.Body)
		}
	}
}

// compare judges the last object, with the others beside it. A server's message must be in ours.
func (a *admitter) compare(rule string, want finding.Severity, message string, objects ...object) {
	a.t.Helper()
	var inputs []check.Input
	for i, o := range objects {
		text, _ := json.Marshal(o)
		inputs = append(inputs, check.Bytes(fmt.Sprint(i, ".json"), text))
	}
	last := len(inputs) - 1
	checker, err := check.New(check.Options{Targets: a.server.Release.Set(), Beside: inputs[:last]})
	if err != nil {
		a.t.Fatal(err)
	}
	result, err := checker.Check(a.t.Context(), inputs[last])
	if err != nil {
		a.t.Fatal(err)
	}
	if accepted := result.Objects[0].Accepted; accepted != nil && !accepted.Has(a.server.Release) && objects[last]["kind"] != "Pod" && rule == "pod-security" {
		return // A workload's template is held to more than its Pods are.
	}
	var got finding.Severity
	said := ""
	for _, f := range result.Findings {
		if f.Rule == rule {
			got = max(got, f.Severity)
		}
		said += f.Message + "\n"
	}
	a.counts[want]++
	if got != want || !strings.Contains(said, message) || want == finding.Error && result.Summary.Invalid != 1 {
		a.missed++
		text, _ := json.Marshal(objects[max(last-2, 0):])
		a.t.Errorf("the server's verdict is %v (%q), and ours is %v:\n%s%s", want, message, got, said, text)
	}
}

func (a *admitter) sumUp() {
	a.t.Logf("the server passed %d, warned of %d and refused %d; we differ on %d",
		a.counts[0], a.counts[finding.Warning], a.counts[finding.Error], a.missed)
	if min(a.counts[0], a.counts[finding.Warning], a.counts[finding.Error]) < *admissionCases/25 {
		a.t.Error("the cases are lopsided")
	}
}
