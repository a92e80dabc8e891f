package stored_test

import (
	"encoding/json"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/conformance"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// chosen is what a server picks or computes, and what is added only as the object is stored.
var chosen = regexp.MustCompile(`"(uid|creationTimestamp|managedFields|clusterIPs?|nodePort|healthCheckNodePort|qosClass|lastPhaseTransitionTime|` +
	`conditions|(batch.kubernetes.io/)?controller-uid)"]`)

func TestAdmittedIsWhatARealServerWouldStore(t *testing.T) {
	const release finding.Release = 34
	server := testenv.Server(t, release)
	files, _ := filepath.Glob(testenv.Data(t, "conformance", "valid", "*.yaml"))
	compared := 0
	for _, file := range files {
		objects, err := conformance.Objects(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, object := range objects {
			e := manifest.ReadAll(object)[0]
			ours, err := stored.Admitted(stored.AsMap(e.Root.Value()), e.APIVersion, e.Kind)
			if _, isAsWritten := ours.(*unstructured.Unstructured); isAsWritten {
				continue
			} else if err != nil {
				t.Fatalf("%s %s: %v", e.Kind, e.Name, err)
			}
			api := catalog.Embedded().API(e.APIVersion, e.Kind)
			path := strings.Replace("/apis/"+e.APIVersion, "/apis/v1", "/api/v1", 1)
			if api.Namespaced {
				if ours.GetNamespace() == "" {
					ours.SetNamespace("default")
				}
				path += "/namespaces/" + ours.GetNamespace()
			}
			response, err := server.Do(t.Context(), http.MethodPost, path+"/"+api.Plural+"?dryRun=All&fieldValidation=Strict", object)
			if err != nil {
				t.Fatal(err)
			}
			if response.Status != http.StatusCreated || e.Name == "" {
				continue
			}
			compared++
			text, _ := json.Marshal(ours)
			isChosen := cmp.FilterPath(func(p cmp.Path) bool { return chosen.MatchString(p.Last().String()) }, cmp.Ignore())
			if diff := cmp.Diff(manifest.ReadAll(response.Body)[0].Root.Value(), manifest.ReadAll(text)[0].Root.Value(), isChosen); diff != "" {
				t.Errorf("%s %s (-server +ours):\n%s", e.Kind, e.Name, diff)
			}
		}
	}
	if compared < 50 {
		t.Errorf("only %d objects were compared", compared)
	}
}
