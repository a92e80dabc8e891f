package remote

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFileIsDownloadedAgainAndKept(t *testing.T) {
	s, server := newStore(t), newServer(t)
	for _, text := range []string{"first", "second"} {
		server.pages["/a.yaml"] = text
		for _, download := range []bool{true, false} {
			run, _ := nextRun(s, download)
			path, err := run.File(t.Context(), server.URL+"/a.yaml")
			must(t, err)
			if read(t, path) != text {
				t.Errorf("got %q, want %q", read(t, path), text)
			}
		}
	}
	if _, err := s.File(t.Context(), server.URL+"/b.yaml"); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v", err)
	}
}

func TestPassingFailuresAreRetried(t *testing.T) {
	s, server := newStore(t), newServer(t)
	server.pages["/a"] = "whole"
	server.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		switch server.requests["/a"] {
		case 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case 2:
			w.Header().Set("Content-Length", "5")
			_, _ = w.Write([]byte("wh"))
		}
		return server.requests["/a"] < 3
	}
	path, err := s.File(t.Context(), server.URL+"/a")
	must(t, err)
	if read(t, path) != "whole" {
		t.Errorf("got %q", read(t, path))
	}
}

func TestLargeAnswerIsRefused(t *testing.T) {
	s, server := newStore(t), newServer(t)
	server.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Content-Length", fmt.Sprint(mostBytes+1))
		return true
	}
	if _, err := s.File(t.Context(), server.URL+"/a"); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestUntrustedStoreStaysOnAllowedHosts(t *testing.T) {
	s, allowed, other := newStore(t), newServer(t), newServer(t)
	s.Untrusted, s.AllowedHosts = true, []string{allowed.host}
	allowed.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		http.Redirect(w, r, other.URL+r.URL.RequestURI(), http.StatusFound)
		return true
	}
	for _, address := range []string{other.URL, allowed.URL} {
		if _, err := s.File(t.Context(), address+"/a"); err == nil || !strings.Contains(err.Error(), "--untrusted") {
			t.Errorf("File of %s: got %v", address, err)
		}
		if _, err := s.Repository(t.Context(), address+"/a.git", ""); err == nil {
			t.Errorf("Repository of %s succeeded", address)
		}
	}
	for _, address := range []string{"git@127.0.0.1:a.git", "file://" + t.TempDir()} {
		if _, err := s.Repository(t.Context(), address, ""); err == nil || !strings.Contains(err.Error(), "--untrusted") {
			t.Errorf("Repository of %s: got %v", address, err)
		}
	}
	expectError(t, s, other.inRegistry("1.0.0"), nil, "--untrusted")
	if len(other.requests) > 0 {
		t.Errorf("the other host was asked for %v", other.requests)
	}
}

func TestErrorsAndEventsHaveNoCredentials(t *testing.T) {
	s, events := nextRun(newStore(t), true)
	address := "http://reader:hunter2@" + newServer(t).host + "/a?token=hunter2"
	_, fileErr := s.File(t.Context(), address)
	_, chartErr := s.Chart(t.Context(), Chart{Repository: address, Name: "web"})
	_, gitErr := s.Repository(t.Context(), address, "")
	if text := fmt.Sprint(fileErr, chartErr, gitErr, *events); strings.Contains(text, "hunter2") || len(*events) != 3 {
		t.Error(text)
	}
}

func TestMirrorMatchesWholeParts(t *testing.T) {
	dir := t.TempDir()
	s := &Store{Mirrors: []Mirror{{"https://example.com", "http://127.0.0.1/m/"}, {"https://example.com/team/", dir}, {"git@example.com:", "https://example.org/"}}}
	for address, want := range map[string]location{
		"https://example.com/a":            {address: "http://127.0.0.1/m/a"},
		"https://example.com.example/a":    {address: "https://example.com.example/a"},
		"https://example.com/team/a?ref=b": {path: filepath.Join(dir, "a")},
		"https://example.com/team/../../a": {path: filepath.Join(dir, "a")},
		"git@example.com:team/a.git":       {address: "https://example.org/team/a.git"},
	} {
		if got := s.locate(address); got != want {
			t.Errorf("%s: got %v, want %v", address, got, want)
		}
	}
}

func TestArtifactIsUnpacked(t *testing.T) {
	const fluxLayer = "application/vnd.cncf.flux.content.v1.tar+gzip"
	s, server := newStore(t), newServer(t)
	digest := server.push("v1.0.0", fluxLayer, archiveOf(t, "./apps/a.yaml", "one"))
	server.push("latest", fluxLayer, archiveOf(t, "apps/a.yaml", "newest"))
	server.push("chart", chartLayer, archiveOf(t, "web/apps/a.yaml", "of a chart"))
	server.push("escape", fluxLayer, archiveOf(t, "../escaped", "text"))
	offline, _ := nextRun(s, false)
	for _, store := range []*Store{s, offline} {
		for version, want := range map[string]string{"1.x": "one", "v1.0.0": "one", digest: "one", "": "newest", "chart": "of a chart"} {
			dir, err := store.Artifact(t.Context(), server.inRegistry(version))
			must(t, err)
			if read(t, dir, "apps", "a.yaml") != want {
				t.Errorf("%q does not have %q", version, want)
			}
		}
	}
	_, err := s.Artifact(t.Context(), server.inRegistry("escape"))
	_, statErr := os.Stat(filepath.Join(string(s.trees(artifactsFolder, server.inRegistry("").address())), "escaped"))
	if err == nil || statErr == nil {
		t.Error("a file was written outside the artifact's directory")
	}
}
