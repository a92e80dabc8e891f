package testenv

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Git runs git in a directory, apart from the user's configuration.
func Git(t testing.TB, dir string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), Program(t, "git"),
		append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// Tag adds a tagged commit, with exactly these files, to the main branch of a bare repository. It makes that if need be.
func Tag(t testing.TB, gitDir, tag string, files map[string]string) {
	t.Helper()
	work := t.TempDir()
	for name, text := range files {
		path := filepath.Join(work, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	Git(t, work, "init", "--quiet", "--bare", "--initial-branch=main", gitDir)
	for _, args := range [][]string{{"add", "--all"}, {"commit", "--quiet", "--allow-empty", "-m", tag}, {"tag", tag}} {
		Git(t, work, append([]string{"--git-dir=" + gitDir, "--work-tree=" + work}, args...)...)
	}
}
