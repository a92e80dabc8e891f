//go:build unix

package edit

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// twoFiles are a small replacement and then a large one.
func twoFiles(t *testing.T) []Replacement {
	dir := t.TempDir()
	files := []Replacement{
		{filepath.Join(dir, "a.yaml"), []byte("old"), []byte("new")},
		{filepath.Join(dir, "b.yaml"), []byte("old"), bytes.Repeat([]byte("new"), 8<<20)},
	}
	for _, file := range files {
		must(t, os.WriteFile(file.Path, file.Old, 0o600))
	}
	return files
}

func TestWriteKeepsModesAndLinks(t *testing.T) {
	files := twoFiles(t)
	target := files[0].Path
	files[0].Path += ".link"
	must(t, os.Symlink(target, files[0].Path))
	must(t, os.Chmod(target, 0o751))
	if n, err := Write(t.Context(), files); n != 2 || err != nil {
		t.Fatalf("wrote %d: %v", n, err)
	}
	info, err := os.Stat(target)
	must(t, err)
	if data, _ := os.ReadFile(target); string(data) != "new" || info.Mode() != 0o751 {
		t.Errorf("the link's target has %q and mode %v", data, info.Mode())
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	for want, spoil := range map[string]func(*testing.T, *Replacement, context.CancelFunc){
		"read-only":              func(t *testing.T, r *Replacement, _ context.CancelFunc) { must(t, os.Chmod(r.Path, 0o444)) },
		"changed while it was":   func(_ *testing.T, r *Replacement, _ context.CancelFunc) { r.Old = []byte("older") },
		context.Canceled.Error(): func(_ *testing.T, _ *Replacement, interrupt context.CancelFunc) { interrupt() },
		// A limit on the size of files fails a write half-way, as a full disk does.
		syscall.EFBIG.Error(): func(t *testing.T, _ *Replacement, _ context.CancelFunc) {
			var limit syscall.Rlimit
			must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
			must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 16 << 20, Max: limit.Max}))
			t.Cleanup(func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) })
		},
	} {
		t.Run(want, func(t *testing.T) {
			files := twoFiles(t)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			spoil(t, &files[1], cancel)
			if n, err := Write(ctx, files); n != 0 || err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("wrote %d: %v", n, err)
			}
			for _, file := range files {
				if data, _ := os.ReadFile(file.Path); string(data) != "old" {
					t.Errorf("%s has %d bytes", file.Path, len(data))
				}
			}
			if left, _ := os.ReadDir(filepath.Dir(files[0].Path)); len(left) != 2 {
				t.Errorf("the directory holds %v", left)
			}
		})
	}
}
