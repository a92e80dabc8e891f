package source

import (
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/dev/testenv"
)

func TestCluster(t *testing.T) {
	const crds = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
	server := testenv.Server(t, 0)
	local, err := new(Opener).Open(t.Context(), testenv.Root(t, "examples", "crds", "v1.1.0"))
	if err != nil {
		t.Fatal(err)
	}
	for k := range local.Kinds() {
		if answer, err := server.Do(t.Context(), http.MethodPost, crds, k.CRD()); err != nil || answer.Status != http.StatusCreated {
			t.Fatalf("%v: %s", err, answer.Body)
		}
	}
	kubeconfig, err := server.Kubeconfig()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("KUBECONFIG", os.DevNull+string(os.PathListSeparator)+kubeconfig)
	live, err := new(Opener).Open(t.Context(), "cluster:test")
	if err != nil {
		t.Fatal(err)
	}
	if live.Kind("batch/v1", "Job") == nil {
		t.Error("the built-in kinds are missing")
	}
	for k := range local.Kinds() {
		if changes := diff.Kinds(k, live.Kind(k.APIVersion(), k.Name())); len(changes) > 0 {
			t.Errorf("%s differs once installed: %+v", k.Name(), changes)
		}
	}
	if _, err := new(Opener).Open(t.Context(), "cluster:other"); err == nil || !strings.Contains(err.Error(), "other") {
		t.Errorf("an unknown context gave %v", err)
	}

	client, err := cluster.Connect(cluster.Options{PageSize: 1})
	if err != nil {
		t.Fatal(err)
	}
	pages := 0
	if err := client.List(t.Context(), crds, url.Values{}, func([]byte) error { pages++; return nil }); err != nil || pages != 2 {
		t.Errorf("two CRDs came in %d pages of one: %v", pages, err)
	}
	if _, err := client.Get(t.Context(), "/apis/none.example.com/v1/things"); !cluster.IsStatus(err, http.StatusNotFound) {
		t.Errorf("got %v", err)
	}
}
