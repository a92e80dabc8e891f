package cli_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/kubelore/kubelore/internal/cli"
)

// webDeployment is a Deployment whose selector, which cannot change, has the given label.
func webDeployment(label string) string {
	return fmt.Sprintf(`{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": {
  "selector": {"matchLabels": {"app": %q}},
  "template": {"metadata": {"labels": {"app": %[1]q}}, "spec": {"containers": [{"name": "web", "image": "web"}]}}}}
`, label)
}

// clusterWithWeb serves one Deployment with the label prod in the namespace shop, and forbids the namespace locked.
func clusterWithWeb(t *testing.T) (url string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/apis/apps/v1":
			_, _ = io.WriteString(w, `{"resources": [{"name": "deployments", "kind": "Deployment", "namespaced": true, "verbs": ["get"]}]}`)
		case "/apis/apps/v1/namespaces/shop/deployments/web":
			_, _ = io.WriteString(w, strings.Replace(webDeployment("prod"), `"name": "web"`, `"name": "web", "namespace": "shop"`, 1))
		case "/apis/apps/v1/namespaces/locked/deployments/web":
			w.WriteHeader(http.StatusForbidden)
		default:
			w.WriteHeader(http.StatusNotFound)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// enterArchive makes the files of a txtar archive the working directory.
func enterArchive(t *testing.T, archive string) {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	t.Chdir(t.TempDir())
	if err = errors.Join(err, os.CopyFS(".", files)); err != nil {
		t.Fatal(err)
	}
}

func TestAgainstAClusterComparesWhatItsContextMeans(t *testing.T) {
	url := clusterWithWeb(t)
	fluxSync := func(environment string) string {
		return "-- in/clusters/" + environment + `/sync.yaml --
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec: {interval: 1m, prune: true, path: ./in/apps/` + environment + `, sourceRef: {kind: GitRepository, name: flux-system}}
`
	}
	environments := func(prodLabel string) string {
		return fluxSync("prod") + fluxSync("staging") +
			"-- in/apps/prod/web.yaml --\n" + webDeployment(prodLabel) + "-- in/apps/staging/web.yaml --\n" + webDeployment("staging")
	}
	changed := "-- in/web.yaml --\n" + webDeployment("changed")
	for name, c := range map[string]struct {
		files, context, namespace, flags string
		status                           int
		want                             string
	}{
		"the context's namespace":    {changed, "a", "shop", "", 1, "[immutable-field]"},
		"another namespace":          {changed, "a", "default", "", 0, "1 valid"},
		"a refusal":                  {changed, "a", "locked", "", 1, "the cluster does not let you get Deployment web"},
		"a refusal of a skipped one": {changed, "a", "locked", "--skip Deployment", 0, "skipped"},
		"another environment":        {environments("prod"), "eks-production", "shop", "", 0, "is compared with"},
		"its own environment":        {environments("changed"), "eks-production", "shop", "", 1, `"prod" to "changed"`},
		"no environment of its name": {environments("prod"), "main", "shop", "", 2, "name only the paths of the environment"},
	} {
		t.Run(name, func(t *testing.T) {
			enterArchive(t, c.files+fmt.Sprintf(`-- kubeconfig --
current-context: %s
clusters: [{name: a, cluster: {server: %q}}]
contexts: [{name: %[1]s, context: {cluster: a, namespace: %[3]s}}]
`, c.context, url, c.namespace))
			var out bytes.Buffer
			status := cli.Run(t.Context(), strings.Fields("check . --against cluster --kubeconfig kubeconfig "+c.flags), nil, &out, &out)
			if status != c.status || !strings.Contains(out.String(), c.want) {
				t.Errorf("want status %d and %q, got status %d:\n%s", c.status, c.want, status, &out)
			}
		})
	}
}
