package kubelore_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore"
)

func TestAgainstACluster(t *testing.T) {
	answers := map[string]string{
		"/api/v1": `{"resources": [{"name": "services/status", "kind": "Service", "namespaced": true, "verbs": ["get"]},
			{"name": "services", "kind": "Service", "namespaced": true, "verbs": ["get"]},
			{"name": "secrets", "kind": "Secret", "namespaced": true, "verbs": ["get"]}]}`,
	}
	manifests := "{apiVersion: v1, kind: Secret, metadata: {name: login}}\n"
	for _, c := range [][3]string{{"pinned", "10.0.0.7", "10.0.0.7"}, {"moved", "10.0.0.8", "10.0.0.9"}, {"new", "", "10.0.0.5"}} {
		const service = `{"apiVersion": "v1", "kind": "Service", "metadata": {"name": %q%s},
  "spec": {"clusterIP": %q, "ports": [{"port": 80}]}}`
		manifests += "---\n" + fmt.Sprintf(service, c[0], "", c[2]) + "\n"
		if c[1] != "" {
			answers["/api/v1/namespaces/default/services/"+c[0]] = fmt.Sprintf(service,
				c[0], `, "namespace": "default", "uid": "1", "creationTimestamp": "2030-01-31T12:00:00Z"`, c[1])
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch answer := answers[r.URL.Path]; {
		case r.Method != http.MethodGet:
			t.Errorf("%s %s", r.Method, r.URL)
		case strings.Contains(r.URL.Path, "/secrets/"):
			w.WriteHeader(http.StatusForbidden)
		case answer == "":
			w.WriteHeader(http.StatusNotFound)
		default:
			_, _ = w.Write([]byte(answer))
		}
	}))
	defer server.Close()
	kubeconfig := filepath.Join(t.TempDir(), "config")
	config := "{clusters: [{name: a, cluster: {server: '" + server.URL + "'}}], contexts: [{name: a, context: {cluster: a}}]}"
	if err := os.WriteFile(kubeconfig, []byte("# A cluster on loopback.\n"+config), 0o600); err != nil {
		t.Fatal(err)
	}
	result, err := kubelore.Check(t.Context(), kubelore.CheckOptions{
		Paths: []string{"-"}, Against: "cluster:a",
		Env: kubelore.Env{Stdin: strings.NewReader(manifests), Kubeconfig: kubeconfig},
	})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range result.Findings {
		got = append(got, f.Message)
	}
	if diff := cmp.Diff([]string{
		`spec.clusterIP changes from "10.0.0.8" to "10.0.0.9", but it cannot change once it is set`,
		"what is deployed was not compared: the cluster does not let you get Secret login",
	}, got); diff != "" {
		t.Error(diff)
	}
}
