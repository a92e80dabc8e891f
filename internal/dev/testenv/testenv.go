// Package testenv finds what tests need from outside the repository, and keeps golden files.
//
// A test whose needs are absent skips, saying why. With KUBELORE_TEST_REQUIRE=1, as in CI, it fails instead;
// with KUBELORE_TEST_REQUIRE=programs, only the third-party data may be absent.
package testenv

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Update is the one flag that refreshes golden files and generated pages.
var Update = flag.Bool("update", false, "rewrite golden files")

// Missing skips the test for lack of something, or fails it where everything is required.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	reason := fmt.Sprintf(format, args...)
	if os.Getenv("KUBELORE_TEST_REQUIRE") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// Root returns a path in the repository.
func Root(t testing.TB, path ...string) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(append([]string{dir}, path...)...)
		}
		if dir == filepath.Dir(dir) {
			t.Fatal("the test is not running inside the repository")
		}
		dir = filepath.Dir(dir)
	}
}

// Data returns a path among the fixtures that packages share.
func Data(t testing.TB, path ...string) string {
	t.Helper()
	return Root(t, append([]string{"testdata"}, path...)...)
}

// Shared returns a path in the folder of third-party data that sits beside the repository.
func Shared(t testing.TB, path ...string) string {
	t.Helper()
	full := Root(t, append([]string{"..", "shared"}, path...)...)
	if _, err := os.Stat(full); err != nil {
		reason := "needs ../shared/" + filepath.Join(path...) + ", third-party data that is not in the repository"
		if os.Getenv("KUBELORE_TEST_REQUIRE") == "programs" {
			t.Skip(reason)
		}
		Missing(t, "%s", reason)
	}
	return full
}

// Program returns the first of the named programs that is on PATH.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, "needs %s on PATH", names[0])
	return ""
}

// Golden compares got with a file, or rewrites the file under -update.
func Golden(t testing.TB, path string, got []byte) {
	t.Helper()
	if *Update {
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, got, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("%s is stale; run the test with -update to rewrite it (-want +got):\n%s", path, diff)
	}
}
