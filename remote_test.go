package kubelore_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"

	"github.com/kubelore/kubelore"
)

// serveChart is a repository and a registry that both have the chart worker 1.0.0.
func serveChart(t *testing.T, requests *atomic.Int32) (host string) {
	t.Helper()
	dir := t.TempDir()
	must(chartutil.Save(must(loader.Load("charts/worker"))(t), dir))(t)
	archive, config := string(must(os.ReadFile(filepath.Join(dir, "worker-1.0.0.tgz")))(t)), `{"name":"worker","version":"1.0.0"}`
	digest := func(text string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text))) }
	blob := func(kind, text string) string {
		return fmt.Sprintf(`{"mediaType":"application/vnd.cncf.helm.%s","digest":%q,"size":%d}`, kind, digest(text), len(text))
	}
	const manifestType = "application/vnd.oci.image.manifest.v1+json"
	manifest := fmt.Sprintf(`{"schemaVersion":2,"mediaType":%q,"config":%s,"layers":[%s]}`,
		manifestType, blob("config.v1+json", config), blob("chart.content.v1.tar+gzip", archive))
	files := map[string]string{
		"/index.yaml":       "{apiVersion: v1, entries: {worker: [{apiVersion: v2, name: worker, version: 1.0.0, urls: [worker-1.0.0.tgz]}]}}",
		"/worker-1.0.0.tgz": archive, "/v2/charts/worker/tags/list": `{"tags":["1.0.0"]}`,
		"/v2/charts/worker/manifests/1.0.0": manifest, "/v2/charts/worker/manifests/" + digest(manifest): manifest,
		"/v2/charts/worker/blobs/" + digest(config): config, "/v2/charts/worker/blobs/" + digest(archive): archive,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		text, ok := files[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		if text == manifest {
			w.Header().Set("Content-Type", manifestType)
			w.Header().Set("Docker-Content-Digest", digest(manifest))
		}
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(text))
	}))
	t.Cleanup(server.Close)
	return strings.TrimPrefix(server.URL, "http://")
}

func TestARemoteChartIsRenderedFromTheCache(t *testing.T) {
	const values = "{image: a, grace: 5, pull: Sometimes}"
	const release = "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: w}, spec: {interval: 1h,\n values: " + values + ",\n"
	const source = "}}\n---\n{apiVersion: source.toolkit.fluxcd.io/v1, metadata: {name: r}, "
	for name, text := range map[string]string{
		"http.yaml": release + "chart: {spec: {chart: worker, version: 1.x, sourceRef: {kind: HelmRepository, name: r}}}" +
			source + "kind: HelmRepository, spec: {url: 'http://HOST'}}",
		"oci.yaml": release + "chartRef: {kind: OCIRepository, name: r}" +
			source + "kind: OCIRepository, spec: {interval: 1h, insecure: true, url: 'oci://HOST/charts/worker', ref: {tag: 1.0.0}}}",
		"argo.yaml": "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: w}, spec: {project: p, destination: {name: in-cluster},\n" +
			" source: {repoURL: 'http://HOST', chart: worker, targetRevision: 1.0.0, helm: {valuesObject: " + values + "}}}}",
		"kustomization.yaml": "helmCharts:\n- {name: worker, repo: 'http://HOST', version: 1.0.0, valuesInline: " + values + "}\nresources: [a.yaml]",
	} {
		t.Run(name, func(t *testing.T) {
			enter(t, "flux")
			t.Setenv("HELM_CACHE_HOME", t.TempDir())
			t.Setenv("HELM_CONFIG_HOME", t.TempDir())
			var requests atomic.Int32
			text = strings.ReplaceAll("# A remote chart.\n"+text, "HOST", serveChart(t, &requests))
			t.Chdir(t.TempDir())
			must(0, os.Mkdir("app", 0o700))(t)
			must(0, os.WriteFile("app/"+name, []byte(text), 0o600))(t)
			must(0, os.WriteFile("app/a.yaml", []byte("{apiVersion: v1, kind: Namespace, metadata: {name: a}}"), 0o600))(t)

			got, result := faults(t, kubelore.CheckOptions{})
			if got != nil || len(result.Unseen) != 1 || result.Unseen[0].Flag != "--fetch-remote" || requests.Load() != 0 {
				t.Errorf("at first: %q, unseen %+v, after %d requests", got, result.Unseen, requests.Load())
			}
			for _, fetch := range []bool{true, false} {
				requests.Store(0)
				got, result := faults(t, kubelore.CheckOptions{Reading: kubelore.Reading{FetchRemote: fetch}, Judging: kubelore.Judging{NoOperators: true, IgnoreMissingSchemas: true}})
				if !slices.Equal(got, []string{"app/" + name + ":3 invalid-enum"}) || (requests.Load() > 0) != fetch {
					t.Errorf("fetching is %t: %q, unseen %+v, after %d requests", fetch, got, result.Unseen, requests.Load())
				}
			}
		})
	}
}
