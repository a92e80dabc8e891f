package safefile

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// temporaries are the files and directories that must not outlive the process.
var temporaries struct {
	sync.Mutex
	paths map[string]bool
}

func remember(path string) {
	if temporaries.paths == nil {
		temporaries.paths = map[string]bool{}
	}
	temporaries.paths[path] = true
}

// createTemporary leaves the mode of a new file to the umask. One that replaces another is private until it has that one's.
func createTemporary(dir string, replaces bool) (*os.File, error) {
	mode := fs.FileMode(0o666)
	if replaces {
		mode = 0o600
	}
	temporaries.Lock()
	defer temporaries.Unlock()
	path := filepath.Join(dir, fmt.Sprintf(".kubelore-%d.tmp", rand.Uint64()))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil {
		remember(path)
	}
	return file, err
}

// Scratch makes a private directory, for Remove to take away.
func Scratch(purpose string) (string, error) {
	temporaries.Lock()
	defer temporaries.Unlock()
	dir, err := os.MkdirTemp("", "kubelore-"+purpose+"-")
	if err == nil {
		remember(dir)
	}
	return dir, err
}

// Remove takes away a temporary file or directory.
func Remove(temporary string) {
	_ = os.RemoveAll(temporary) // Nobody could act on a failure.
	temporaries.Lock()
	defer temporaries.Unlock()
	delete(temporaries.paths, temporary)
}

// Abandon is for a process that is about to end. It lets a commit finish, removes all that is temporary,
// and holds up every later write for good.
func Abandon() {
	temporaries.Lock()
	for path := range temporaries.paths {
		_ = os.RemoveAll(path)
	}
}

// sweep removes what a run that was killed outright left in a directory. A younger file may be another run's.
func sweep(dir string) {
	names, _ := fs.Glob(os.DirFS(dir), ".kubelore-[0-9]*[0-9].tmp")
	for _, name := range names {
		path := filepath.Join(dir, name)
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(path)
		}
	}
}
