package example

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func TestARealServerAcceptsTheExamples(t *testing.T) {
	server := testenv.Server(t, 0)
	doc, err := catalog.Document(server.Release)
	if err != nil {
		t.Fatal(err)
	}
	for k := range doc.Kinds() {
		// The first can only be read, and the second needs its pod.
		if !k.Served() || k.Name() == "ComponentStatus" || k.Name() == "Binding" {
			continue
		}
		path := "/apis/" + k.APIVersion()
		if k.Group() == "" {
			path = "/api/v1"
		}
		if k.Scope() == "Namespaced" {
			path += "/namespaces/default"
		}
		parsed, err := tree.ParseAll([]byte(encodeYAML(seededManifest(k))))
		if err != nil {
			t.Fatal(err)
		}
		response, err := server.Do(t.Context(), http.MethodPost, path+"/"+k.Plural()+"?dryRun=All&fieldValidation=Strict", parsed[0].Root.JSON())
		if err != nil || response.Status != http.StatusCreated {
			t.Errorf("%s %s %s: %v %s", server.Release, k.APIVersion(), k.Name(), err, response.Body)
		}
	}
}

func TestEverySeedNamesAType(t *testing.T) {
	var names []string
	for release := range catalog.Releases().All() {
		doc, err := catalog.Document(release)
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, doc.DefinitionNames()...)
	}
	for _, seed := range seeds().Entries() {
		if !slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(name, "."+seed.Key) }) {
			t.Errorf("no release has a type %s", seed.Key)
		}
	}
}
