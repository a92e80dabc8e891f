package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestRunsInAGigabyteOfAddressSpace(t *testing.T) {
	program := filepath.Join(t.TempDir(), "kubelore")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -v 1048576 && exec "$0" check`, program)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "GOMAXPROCS=2")
	cmd.Stdin = strings.NewReader(strings.Repeat("---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n", 30000))
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "30000 valid") {
		t.Errorf("%v\n%.500s", err, out)
	}
}
