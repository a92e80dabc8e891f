package remote

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

func TestRepositoryAtEachKindOfRevision(t *testing.T) {
	const address = "https://127.0.0.1:1/team/base.git"
	s, mirror := newStore(t), t.TempDir()
	s.Mirrors = []Mirror{{"https://127.0.0.1:1/team", mirror}}
	gitDir := filepath.Join(mirror, "base")
	testenv.Tag(t, gitDir, "v1.0.0", map[string]string{"dir/a": "1.0"})
	first := strings.TrimSpace(read(t, gitDir, "refs", "heads", "main"))
	testenv.Tag(t, gitDir, "v1.1.0", map[string]string{"dir/a": "1.1"})
	testenv.Git(t, gitDir, "tag", "-a", "-m", "annotated", "v1.2.0")
	testenv.Git(t, gitDir, "branch", "release/one")
	testenv.Tag(t, gitDir, "v2.0.0", map[string]string{"dir/a": "2.0"})

	expect := func(s *Store, revision, want string) (dir string) {
		t.Helper()
		dir, err := s.Repository(t.Context(), address, revision)
		must(t, err)
		if read(t, dir, "dir", "a") != want {
			t.Errorf("%q does not have %q", revision, want)
		}
		return dir
	}
	offline, events := nextRun(s, false)
	for _, store := range []*Store{s, offline} {
		expect(store, "1.x", "1.1")
		expect(store, first, "1.0")
		for revision, want := range map[string]string{"": "2.0", "main": "2.0", "release/one": "1.1", "v1.0.0": "1.0", first[:8]: "1.0"} {
			expect(store, revision, want)
		}
	}
	if got := (*events)[0].Resolved; got != "v1.2.0" {
		t.Errorf("1.x resolved to %q", got)
	}
	expect(offline, ">=1.0.0 <2.0.0", "1.1")
	for _, revision := range []string{"mian", "v1.1", "3.x", strings.Repeat("a", 40), "--help"} {
		if _, err := s.Repository(t.Context(), address, revision); !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: got %v", revision, err)
		}
	}

	testenv.Tag(t, gitDir, "v3.0.0", map[string]string{"dir/a": "3.0"})
	online, _ := nextRun(s, true)
	must(t, os.Remove(filepath.Join(expect(online, "main", "3.0"), "dir", "a")))
	offline, _ = nextRun(s, false)
	if _, err := offline.Repository(t.Context(), address, "main"); !errors.Is(err, ErrNotCached) {
		t.Errorf("a damaged tree gives %v", err)
	}
	online, _ = nextRun(s, true)
	expect(online, "main", "3.0")
}

func TestRepositoryOnAnAllowedHost(t *testing.T) {
	s, served := newStore(t), t.TempDir()
	gitDir := filepath.Join(served, "base.git")
	testenv.Tag(t, gitDir, "v1.0.0", map[string]string{"a": "text"})
	testenv.Git(t, gitDir, "update-server-info")
	server := newServer(t)
	server.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		http.FileServer(http.Dir(served)).ServeHTTP(w, r)
		return true
	}
	write(t, os.Getenv("GIT_CONFIG_GLOBAL"), "[http]\nextraHeader = Authorization: Basic YTpi\n")
	s.Untrusted, s.AllowedHosts = true, []string{server.host}
	dir, err := s.Repository(t.Context(), server.URL+"/base.git", "v1.0.0")
	must(t, err)
	if read(t, dir, "a") != "text" || server.sawPassword {
		t.Errorf("got %q; the server saw a password: %t", read(t, dir, "a"), server.sawPassword)
	}
}
