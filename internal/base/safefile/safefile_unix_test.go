//go:build linux || darwin

package safefile

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// twoFiles are a small replacement and then a large one.
func twoFiles(t *testing.T) []File {
	dir := t.TempDir()
	files := []File{
		{filepath.Join(dir, "a.yaml"), []byte("new"), Always},
		{filepath.Join(dir, "b.yaml"), bytes.Repeat([]byte("new"), 8<<20), Always},
	}
	for _, file := range files {
		must(t, os.WriteFile(file.Path, []byte("old"), 0o600))
	}
	return files
}

func TestWriteKeepsModesAndLinks(t *testing.T) {
	files := twoFiles(t)
	target := files[0].Path
	files[0].Path += ".link"
	must(t, os.Symlink(target, files[0].Path))
	must(t, os.Chmod(target, 0o751))
	if notes, err := Write(t.Context(), files...); notes != nil || err != nil {
		t.Fatal(notes, err)
	}
	info, err := os.Stat(target)
	must(t, err)
	if data, _ := os.ReadFile(target); string(data) != "new" || info.Mode() != 0o751 {
		t.Errorf("the link's target has %q and mode %v", data, info.Mode())
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	for want, spoil := range map[string]func(*testing.T, *File, context.CancelFunc){
		"read-only":              func(t *testing.T, r *File, _ context.CancelFunc) { must(t, os.Chmod(r.Path, 0o444)) },
		"already exists":         func(_ *testing.T, r *File, _ context.CancelFunc) { r.MayReplace = nil },
		context.Canceled.Error(): func(_ *testing.T, _ *File, interrupt context.CancelFunc) { interrupt() },
		// A limit on the size of files fails a write half-way, as a full disk does.
		syscall.EFBIG.Error(): func(t *testing.T, _ *File, _ context.CancelFunc) {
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
			if _, err := Write(ctx, files...); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got the error %v", err)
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

func TestWriteKeepsAttributesAndTellsOfHardLinks(t *testing.T) {
	file := twoFiles(t)[0]
	must(t, os.Link(file.Path, file.Path+".other"))
	hasAttributes := unix.Setxattr(file.Path, "user.origin", []byte("kept"), 0) == nil
	notes, err := Write(t.Context(), file)
	must(t, err)
	if len(notes) != 1 || !strings.Contains(notes[0], "a.yaml was a hard link") {
		t.Errorf("the notes are %q", notes)
	}
	if value, err := attribute(file.Path, "user.origin"); hasAttributes && string(value) != "kept" {
		t.Errorf("the attribute is %q: %v", value, err)
	}
}

func TestWriteSweepsOnlyOldTemporaries(t *testing.T) {
	file := twoFiles(t)[0]
	stays := map[string]bool{".kubelore-123.tmp": false, ".kubelore-456.tmp": true, ".kubelore-notes.tmp": true}
	for name := range stays {
		path := filepath.Join(filepath.Dir(file.Path), name)
		must(t, os.WriteFile(path, nil, 0o600))
		if name != ".kubelore-456.tmp" {
			must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-2*time.Hour)))
		}
	}
	_, err := Write(t.Context(), file)
	must(t, err)
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(filepath.Dir(file.Path), name)); (err == nil) != want {
			t.Errorf("%s: stays is %t, want %t", name, err == nil, want)
		}
	}
}
