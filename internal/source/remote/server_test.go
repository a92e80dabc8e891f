package remote

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// newStore has an empty cache, and keeps the test from the user's own credentials.
func newStore(t *testing.T) *Store {
	t.Helper()
	home := t.TempDir()
	t.Setenv("HELM_REPOSITORY_CONFIG", filepath.Join(home, "repositories.yaml"))
	t.Setenv("HELM_REGISTRY_CONFIG", filepath.Join(home, "registry.json"))
	t.Setenv("DOCKER_CONFIG", home)
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(home, "gitconfig"))
	return &Store{Dir: t.TempDir(), Download: true}
}

// nextRun is another store on the same cache, and what it reports apart from Started.
func nextRun(s *Store, download bool) (*Store, *[]Event) {
	var events []Event
	return &Store{Dir: s.Dir, Download: download, Mirrors: s.Mirrors, Progress: func(e Event) {
		if e.State != Started {
			events = append(events, e)
		}
	}}, &events
}

func archiveOf(t *testing.T, namesAndTexts ...string) string {
	t.Helper()
	var data bytes.Buffer
	zipper := gzip.NewWriter(&data)
	archive := tar.NewWriter(zipper)
	for i := 0; i < len(namesAndTexts); i += 2 {
		err := archive.WriteHeader(&tar.Header{Name: namesAndTexts[i], Size: int64(len(namesAndTexts[i+1])), Mode: 0o600})
		_, writeErr := archive.Write([]byte(namesAndTexts[i+1]))
		must(t, errors.Join(err, writeErr))
	}
	must(t, errors.Join(archive.Close(), zipper.Close()))
	return data.String()
}

func chartOf(t *testing.T, version string) string {
	t.Helper()
	return archiveOf(t, "web/Chart.yaml", "apiVersion: v2\nname: web\nversion: "+version+"\n")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

// server serves pages on loopback, and counts the requests for each.
type server struct {
	*httptest.Server
	host string

	mu            sync.Mutex
	pages         map[string]string
	requests      map[string]int
	sawPassword   bool
	needsPassword bool
	intercept     func(w http.ResponseWriter, r *http.Request) bool
}

const manifestType = "application/vnd.oci.image.manifest.v1+json"

func newServer(t *testing.T) *server {
	s := &server{pages: map[string]string{"/v2/": "{}"}, requests: map[string]int{}}
	s.Server = httptest.NewServer(s)
	s.host = strings.TrimPrefix(s.URL, "http://")
	t.Cleanup(s.Close)
	return s
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests[r.URL.Path]++
	_, password, hasPassword := r.BasicAuth()
	s.sawPassword = s.sawPassword || hasPassword
	page, exists := s.pages[r.URL.Path]
	switch {
	case s.intercept != nil && s.intercept(w, r):
	case s.needsPassword && password != "example":
		w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
		w.WriteHeader(http.StatusUnauthorized)
	case !exists:
		w.WriteHeader(http.StatusNotFound)
	default:
		w.Header().Set("Content-Type", manifestType)
		w.Header().Set("Docker-Content-Digest", digestOf(page))
		_, _ = w.Write([]byte(page))
	}
}

func digestOf(text string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text))) }

// publish makes the server a repository with these versions of the chart web.
func (s *server) publish(t *testing.T, versions ...string) {
	index := "apiVersion: v1\nentries:\n  web:\n"
	for _, version := range versions {
		index += fmt.Sprintf("  - {version: %s, urls: [web-%[1]s.tgz]}\n", version)
		s.pages["/charts/web-"+version+".tgz"] = chartOf(t, version)
	}
	s.pages["/charts/index.yaml"] = index
}

// push puts one layer into the registry's repository charts/web, and gives the digest of its manifest.
func (s *server) push(tag, mediaType, layer string) string {
	const top = "/v2/charts/web/"
	manifest := fmt.Sprintf(`{"schemaVersion":2,"mediaType":%q,"layers":[{"mediaType":%q,"digest":%q,"size":%d}]}`,
		manifestType, mediaType, digestOf(layer), len(layer))
	s.pages[top+"blobs/"+digestOf(layer)], s.pages[top+"manifests/"+tag], s.pages[top+"manifests/"+digestOf(manifest)] = layer, manifest, manifest
	var tags []string
	for path := range s.pages {
		if tag, ok := strings.CutPrefix(path, top+"manifests/"); ok && !isDigest(tag) {
			tags = append(tags, `"`+tag+`"`)
		}
	}
	s.pages[top+"tags/list"] = `{"tags":[` + strings.Join(tags, ",") + `]}`
	return digestOf(manifest)
}

func (s *server) inRepository(version string) Chart {
	return Chart{Repository: s.URL + "/charts", Name: "web", Version: version}
}

func (s *server) inRegistry(version string) Chart {
	return Chart{Repository: "oci://" + s.host + "/charts", Name: "web", Version: version}
}
