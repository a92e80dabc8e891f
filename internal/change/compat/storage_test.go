package compat_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/dev/apiserver"
	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// versioned is a CRD with versions like "v1 stored: a b", each with those strings in its spec.
func versioned(versions ...string) string {
	const webhook = "webhook"
	conversion := ""
	var spelt []string
	for _, version := range versions {
		if version == webhook {
			conversion = "conversion: {strategy: Webhook}, "
			continue
		}
		head, fields, _ := strings.Cut(version, ":")
		var properties, more []string
		for field := range strings.FieldsSeq(fields) {
			if field == "*" {
				more = []string{"x-kubernetes-preserve-unknown-fields: true"}
			} else {
				properties = append(properties, field+": {type: string}")
			}
		}
		spelt = append(spelt, fmt.Sprintf("{name: %s, served: %t, storage: %t, schema: {openAPIV3Schema: %s}}", strings.Fields(head)[0],
			!strings.Contains(head, "unserved"), strings.Contains(head, "stored"), object("spec: "+object(strings.Join(properties, ", "), more...))))
	}
	return `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
spec: {group: example.com, scope: Cluster, names: {kind: Widget, plural: widgets}, ` + conversion + `versions: [` + strings.Join(spelt, ", ") + `]}}`
}

type storageCase struct {
	name, before, after string
	want                diff.Impact
	lost                []string
}

func storageCases() []storageCase {
	one, b := versioned("v1 stored: a b"), []string{".spec.b"}
	return []storageCase{
		{"new storage version lacks a field", one, versioned("v1: a b", "v2 stored: a"), diff.Breaking, b},
		{"storage moves to a version that lacks one", versioned("v1 stored: a b", "v2: a"), versioned("v1: a b", "v2 stored: a"), diff.Breaking, b},
		{"new storage version prunes", versioned("v1 stored: a *"), versioned("v1: a *", "v2 stored: a"), diff.Breaking, []string{".spec"}},
		{"webhook dropped", versioned("v1: a b", "v2 stored: a", "webhook"), versioned("v1: a b", "v2 stored: a"), diff.Breaking, b},
		{"new storage version has all", one, versioned("v1: a b", "v2 stored: a b c"), diff.Compatible, nil},
		{"new storage version keeps anything", one, versioned("v1: a b", "v2 stored: a b *"), diff.Compatible, nil},
		{"new storage version with a webhook", one, versioned("v1: a b", "v2 stored: a", "webhook"), diff.Review, nil},
		{"new version has more than is stored", versioned("v1 stored: a"), versioned("v1 stored: a", "v2: a b"), diff.Review, b},
		{"the same, but not served", versioned("v1 stored: a"), versioned("v1 stored: a", "v2 unserved: a b"), diff.Compatible, nil},
		{"new field is never stored", versioned("v1 stored: a", "v2: a"), versioned("v1 stored: a", "v2: a b"), diff.Review, nil},
		{"new field is stored as unknown", versioned("v1 stored: a *", "v2: a"), versioned("v1 stored: a *", "v2: a b"), diff.Compatible, nil},
		{"new field in every version", versioned("v1 stored: a", "v2: a"), versioned("v1 stored: a b", "v2: a b"), diff.Compatible, nil},
		{"what was lost before", versioned("v1 stored: a", "v2: a b"), versioned("v1: a", "v2: a b", "v3 stored: a"), diff.Review, nil},
	}
}

func TestVersionsAreJudgedAgainstEachOther(t *testing.T) {
	for _, c := range storageCases() {
		t.Run(c.name, func(t *testing.T) {
			got := worst(judge(t, parse(t, c.before), parse(t, c.after)))
			if got.Impact != c.want || !slices.Equal(got.Lost, c.lost) || (got.Witness != nil) != (c.want == diff.Breaking) {
				t.Errorf("%s: got %s (%s), losing %v, with the witness %s", got.Message, got.Impact, got.Reason, got.Lost, got.Witness)
			}
		})
	}
}

// TestServerLosesWhatIsNotStored stores each witness under the old CRD, installs the new one, and writes once more.
func TestServerLosesWhatIsNotStored(t *testing.T) {
	server := testenv.Server(t, 34)
	for i, c := range storageCases() {
		if strings.Contains(c.before+c.after, "Webhook") || c.want == diff.Review {
			continue // A server would dial the webhook.
		}
		t.Run(c.name, func(t *testing.T) {
			inGroup := strings.NewReplacer("example.com", fmt.Sprintf("storage%d.example.com", i)).Replace
			before, after := parse(t, inGroup(c.before)), parse(t, inGroup(c.after))
			client := storageClient{t, server, inGroup}
			send, update := client.send, client.update
			const crds, objects = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", "/apis/example.com/v1/widgets"
			sent := worst(judge(t, before, after)).Witness
			if sent == nil {
				sent = []byte(inGroup(`{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"witness"},"spec":{"a":"a"}}`))
			}
			send(http.MethodPost, crds, before.Kind(inGroup("example.com/v1"), "Widget").CRD())
			spec := decode(t, sent)["spec"]
			if d := cmp.Diff(spec, send(http.MethodPost, objects, sent)["spec"]); d != "" {
				t.Fatalf("the old CRD does not keep it: %s", d)
			}
			update(crds+"/widgets.example.com", func(crd map[string]any) {
				crd["spec"] = decode(t, after.Kind(inGroup("example.com/v1"), "Widget").CRD())["spec"]
			})
			// The server takes a moment to go by the new CRD.
			kept := true
			for try := 0; kept && try < map[bool]int{true: 300, false: 5}[c.want == diff.Breaking]; try++ {
				time.Sleep(100 * time.Millisecond)
				kept = cmp.Equal(spec, update(objects+"/witness", func(object map[string]any) {
					object["metadata"].(map[string]any)["labels"] = map[string]any{"try": fmt.Sprint("n", try)}
				})["spec"])
			}
			if kept != (c.want == diff.Compatible) {
				t.Errorf("%s: kept is %t, but the change is rated %s", sent, kept, c.want)
			}
		})
	}
}

type storageClient struct {
	t       *testing.T
	server  *apiserver.Server
	inGroup func(string) string
}

// send waits for the server to serve the path.
func (c storageClient) send(method, path string, body []byte) map[string]any {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		answer, err := c.server.Do(c.t.Context(), method, c.inGroup(path), body)
		if err == nil && answer.Status < http.StatusMultipleChoices {
			return decode(c.t, answer.Body)
		} else if time.Now().After(deadline) {
			c.t.Fatalf("%s %s: %v %.500s", method, path, err, answer.Body)
		}
	}
}

// update reads, edits and writes, and starts again if something came between.
func (c storageClient) update(path string, edit func(object map[string]any)) map[string]any {
	for {
		object := c.send(http.MethodGet, path, nil)
		edit(object)
		body, _ := json.Marshal(object)
		answer, err := c.server.Do(c.t.Context(), http.MethodPut, c.inGroup(path), body)
		if err == nil && answer.Status == http.StatusOK {
			return decode(c.t, answer.Body)
		} else if err != nil || answer.Status != http.StatusConflict {
			c.t.Fatalf("PUT %s: %v %.500s", path, err, answer.Body)
		}
	}
}
