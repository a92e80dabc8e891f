package remote

import (
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// expectChart checks the version of the chart that a store gives.
func expectChart(t *testing.T, s *Store, c Chart, want string) (path string) {
	t.Helper()
	path, err := s.Chart(t.Context(), c)
	if found, _ := readCached(path); err != nil || found.resolved != want {
		t.Fatalf("%s in %s: got the version %q and the error %v, want %s", c, c.Repository, found.resolved, err, want)
	}
	return path
}

// expectError checks that a store fails with a text, and with one of the errors that callers tell apart or with neither.
func expectError(t *testing.T, s *Store, c Chart, kind error, text string) {
	t.Helper()
	_, err := s.Chart(t.Context(), c)
	isOfKind := errors.Is(err, ErrNotFound) == errors.Is(kind, ErrNotFound) && errors.Is(err, ErrNotCached) == errors.Is(kind, ErrNotCached)
	if err == nil || !isOfKind || !strings.Contains(err.Error(), text) {
		t.Errorf("%s: got %v, want %v with %q", c, err, kind, text)
	}
}

func TestChartsOfARepository(t *testing.T) {
	s, server := newStore(t), newServer(t)
	server.publish(t, "1.0.0", "1.2.0", "v2.0.0", "3.0.0-rc.1")
	for wanted, version := range map[string]string{"1.0.0": "1.0.0", "1.x": "1.2.0", "": "v2.0.0", "2.0.0": "v2.0.0", ">2.5.0-0": "3.0.0-rc.1"} {
		expectChart(t, s, server.inRepository(wanted), version)
	}
	expectError(t, s, server.inRepository("1.1.0"), ErrNotFound, "no version 1.1.0; the newest is v2.0.0")
	expectError(t, s, Chart{Repository: server.URL + "/charts/", Name: "wbe"}, ErrNotFound, "did you mean web?")
	expectError(t, s, Chart{Repository: server.URL + "/other", Name: "web"}, nil, "404")
	if got := server.requests["/charts/index.yaml"]; got != 1 {
		t.Errorf("the index was downloaded %d times", got)
	}

	offline, events := nextRun(s, false)
	server.Close()
	expectChart(t, offline, server.inRepository("^1.0.0"), "1.2.0")
	expectChart(t, offline, server.inRepository("2.0.0"), "v2.0.0")
	expectError(t, offline, server.inRepository("4.x"), ErrNotCached, "")
	if e := (*events)[0]; len(*events) != 3 || e.State != Cached || e.Resolved != "1.2.0" || e.Address != server.URL+"/charts/web" {
		t.Errorf("got the events %v", *events)
	}
	online, _ := nextRun(s, true)
	expectChart(t, online, server.inRepository("1.0.0"), "1.0.0")
	expectError(t, online, server.inRepository("1.x"), nil, "index.yaml")
}

func TestChartsOfARegistry(t *testing.T) {
	s, server := newStore(t), newServer(t)
	digest := server.push("1.0.0", chartLayer, chartOf(t, "1.0.0"))
	server.push("1.1.0_build", chartLayer, chartOf(t, "1.1.0+build"))
	server.push("latest", chartLayer, chartOf(t, "0.0.1"))
	server.push("2024", chartLayer, chartOf(t, "0.0.2"))
	want := map[string]string{
		"1.0.0": "1.0.0", "1.x": "1.1.0+build", "": "1.1.0+build", "1.1.0+build": "1.1.0+build",
		"latest": "0.0.1", "2024": "0.0.2", digest: "1.0.0", "9.9.9@" + digest: "1.0.0",
	}
	offline, _ := nextRun(s, false)
	for _, store := range []*Store{s, offline} {
		for wanted, version := range want {
			expectChart(t, store, server.inRegistry(wanted), version)
		}
	}
	for _, wanted := range []string{"2.x", "1.0.1", "nightly"} {
		expectError(t, s, server.inRegistry(wanted), ErrNotFound, "no version "+wanted)
	}
	server.push("latest", chartLayer, chartOf(t, "0.0.3"))
	again, _ := nextRun(s, true)
	expectChart(t, again, server.inRegistry("latest"), "0.0.3")
}

func TestIndexMayLeadToARegistry(t *testing.T) {
	s, server := newStore(t), newServer(t)
	server.push("1.0.0", chartLayer, chartOf(t, "1.0.0"))
	server.pages["/charts/index.yaml"] = "entries: {web: [{version: 1.0.0, urls: ['oci://" + server.host + "/charts/web:1.0.0']}]}"
	expectChart(t, s, server.inRepository("1.0.0"), "1.0.0")
}

func TestOnlyWholeChartsAreKept(t *testing.T) {
	s, server := newStore(t), newServer(t)
	server.publish(t, "1.0.0")
	c, good := server.inRepository("1.0.0"), chartOf(t, "1.0.0")
	server.pages["/charts/web-1.0.0.tgz"] = "<html>Sign in</html>"
	expectError(t, s, c, nil, "not a chart")
	if entries, _ := os.ReadDir(s.Dir); len(entries) > 0 {
		t.Errorf("the cache has %v", entries)
	}
	server.pages["/charts/web-1.0.0.tgz"] = good
	for _, damaged := range []string{"", good[:len(good)/2], good[:len(good)-8] + "checksum"} {
		online, _ := nextRun(s, true)
		write(t, expectChart(t, online, c, "1.0.0"), damaged)
		offline, _ := nextRun(s, false)
		expectError(t, offline, c, ErrNotCached, "")
	}
}

// The fixture was stored by the first release of kubelore, for the versions 1.0.0 and 1.x.
func TestFormerCacheIsStillRead(t *testing.T) {
	s := &Store{Dir: testenv.Data(t, "stored", "cache")}
	for _, version := range []string{"1.0.0", "1.x"} {
		expectChart(t, s, Chart{Repository: "http://127.0.0.1:17555/", Name: "web", Version: version}, "1.0.0")
	}
}

func TestConcurrentRequestsShareADownload(t *testing.T) {
	server := newServer(t)
	server.publish(t, "1.0.0")
	s, events := nextRun(newStore(t), true)
	var group sync.WaitGroup
	for i := range 16 {
		group.Go(func() {
			if _, err := s.Chart(t.Context(), server.inRepository([]string{"1.0.0", "1.x"}[i%2])); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := server.requests["/charts/web-1.0.0.tgz"]; got != 1 || len(*events) != 2 {
		t.Errorf("got %d downloads and the events %v", got, *events)
	}
}

func TestStoredCredentialsGoOnlyToTheirHost(t *testing.T) {
	s, private, other := newStore(t), newServer(t), newServer(t)
	private.needsPassword = true
	private.publish(t, "1.0.0", "2.0.0")
	other.publish(t, "2.0.0")
	private.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		isMoved := strings.Contains(r.URL.Path, "web-2")
		if isMoved {
			http.Redirect(w, r, other.URL+r.URL.Path, http.StatusFound)
		}
		return isMoved
	}
	private.push("3.0.0", chartLayer, chartOf(t, "3.0.0"))
	expectError(t, s, private.inRepository("1.0.0"), nil, "401 Unauthorized; store credentials for it with helm repo add")
	expectError(t, s, private.inRegistry("3.0.0"), nil, "docker login")

	write(t, os.Getenv("HELM_REPOSITORY_CONFIG"), "repositories: [{url: '"+private.URL+"/charts/', username: reader, password: example}]")
	write(t, filepath.Join(os.Getenv("DOCKER_CONFIG"), "config.json"),
		fmt.Sprintf(`{"auths":{%q:{"auth":%q}}}`, private.host, base64.StdEncoding.EncodeToString([]byte("reader:example"))))
	untrusted := &Store{Dir: s.Dir, Download: true, Untrusted: true, AllowedHosts: []string{private.host}}
	expectError(t, untrusted, private.inRepository("1.0.0"), nil, "--untrusted sends no credentials")
	expectError(t, untrusted, private.inRegistry("3.0.0"), nil, "--untrusted sends no credentials")
	expectError(t, untrusted, Chart{Repository: "http://reader:example@" + private.host + "/charts", Name: "web"}, nil, "401")
	if private.sawPassword {
		t.Error("an untrusted store sent a password")
	}

	s, _ = nextRun(s, true)
	expectChart(t, s, private.inRepository("1.0.0"), "1.0.0")
	expectChart(t, s, private.inRepository("2.0.0"), "2.0.0")
	expectChart(t, s, private.inRegistry("3.0.0"), "3.0.0")
	if other.sawPassword {
		t.Error("the password followed a redirect")
	}
}

func TestMirrorsOfCharts(t *testing.T) {
	server, dir := newServer(t), t.TempDir()
	server.publish(t, "1.0.0")
	server.push("1.0.0", chartLayer, chartOf(t, "1.0.0"))
	write(t, filepath.Join(dir, "charts", "web-1.0.0.tgz"), chartOf(t, "1.0.0"))
	registry := newServer(t)
	registry.push("1.0.0", chartLayer, chartOf(t, "1.0.0"))
	for _, from := range []string{"https://127.0.0.1:1", "oci://127.0.0.1:1"} {
		targets := []string{server.URL, "oci://" + server.host + "/", dir}
		if strings.HasPrefix(from, "oci") {
			targets = append(targets, registry.URL)
		}
		for _, to := range targets {
			s := newStore(t)
			s.Untrusted, s.Mirrors = true, []Mirror{{from, to}}
			c := Chart{Repository: from + "/charts", Name: "web", Version: "1.x"}
			expectChart(t, s, c, "1.0.0")
			expectChart(t, &Store{Dir: s.Dir}, c, "1.0.0")
		}
	}
}

func TestMirrorWithTheImageLayout(t *testing.T) {
	s, server, dir := newStore(t), newServer(t), t.TempDir()
	digest := server.push("1.0.0", chartLayer, chartOf(t, "1.0.0"))
	for _, page := range server.pages {
		write(t, filepath.Join(dir, "web", "blobs", "sha256", strings.TrimPrefix(digestOf(page), "sha256:")), page)
	}
	write(t, filepath.Join(dir, "web", "oci-layout"), `{"imageLayoutVersion":"1.0.0"}`)
	write(t, filepath.Join(dir, "web", "index.json"), fmt.Sprintf(
		`{"schemaVersion":2,"manifests":[{"mediaType":%q,"digest":%q,"size":%d,"annotations":{"org.opencontainers.image.ref.name":"1.0.0"}}]}`,
		manifestType, digest, len(server.pages["/v2/charts/web/manifests/1.0.0"])))
	s.Mirrors = []Mirror{{"oci://127.0.0.1:1", dir}}
	expectChart(t, s, Chart{Repository: "oci://127.0.0.1:1", Name: "web", Version: "1.x"}, "1.0.0")
}

func TestRegistryThatAsksForAToken(t *testing.T) {
	s, server := newStore(t), newServer(t)
	s.Untrusted, s.AllowedHosts = true, []string{server.host}
	server.push("1.0.0", chartLayer, chartOf(t, "1.0.0"))
	server.pages["/token"] = `{"token":"anonymous"}`
	server.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/token" || r.Header.Get("Authorization") == "Bearer anonymous" {
			return false
		}
		w.Header().Set("WWW-Authenticate", `Bearer realm="`+server.URL+`/token",service="test"`)
		w.WriteHeader(http.StatusUnauthorized)
		return true
	}
	expectChart(t, s, server.inRegistry("1.0.0"), "1.0.0")
}

func TestStoredAuthorityIsTrusted(t *testing.T) {
	s, pages := newStore(t), newServer(t)
	pages.publish(t, "1.0.0")
	server := httptest.NewTLSServer(pages)
	defer server.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	write(t, authority, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	write(t, os.Getenv("HELM_REPOSITORY_CONFIG"), fmt.Sprintf("repositories: [{url: %q, caFile: %q}]", server.URL+"/charts", authority))
	expectChart(t, s, Chart{Repository: server.URL + "/charts", Name: "web"}, "1.0.0")
}
