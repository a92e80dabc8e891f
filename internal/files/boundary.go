package files

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Trust is how far the input may lead a run.
type Trust uint8

// The levels of trust.
const (
	Default   Trust = iota // nothing in a repository leads outside its checkout; what the user names is allowed
	Trusted                // --trust: anything may be read
	Untrusted              // --untrusted: not even a link that the user names leads outside
)

// TrustOf combines the two flags.
func TrustOf(trust, untrusted bool) Trust {
	switch {
	case untrusted:
		return Untrusted
	case trust:
		return Trusted
	}
	return Default
}

// Refusal ends a message about something that this level forbids.
func (t Trust) Refusal() string {
	if t == Untrusted {
		return "which --untrusted does not allow"
	}
	return "which only --trust allows"
}

// Boundary is the directories in which files may be read or written. It is safe for concurrent use.
type Boundary struct {
	trust Trust

	mu         sync.RWMutex
	roots      map[string]bool
	noCheckout bool // a path that the user named lies in no git checkout
}

// Around is the boundary of the checkouts that hold the paths which a user has named.
func Around(trust Trust, named ...string) *Boundary {
	b := &Boundary{trust: trust, roots: map[string]bool{}}
	b.Include(named...)
	return b
}

// Include adds the checkouts that hold more paths which the user has named.
func (b *Boundary) Include(named ...string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	resolver := Disk(b)
	for i := 0; i < len(named) && b.trust != Trusted; i++ {
		root, isCheckout := resolver.repositoryOf(named[i])
		b.roots[root], b.noCheckout = true, b.noCheckout || !isCheckout
		if path := resolver.Path(named[i]); b.trust == Default && !Within(path, root) {
			b.roots[path] = true
			if top := Checkout(path); top != "" {
				b.roots[top] = true
			}
		}
	}
}

// Named refuses a file that an option names if it is untrusted, and a link takes it out of its repository. It accepts "".
func Named(trust Trust, name string) error {
	if name == "" {
		return nil
	}
	return Around(trust, name).Admit(name)
}

// Repositories is the boundary of the repositories that hold some files which no user has named, such as a configuration
// that was found. A link among them leads nowhere.
func Repositories(trust Trust, names ...string) *Boundary {
	b := &Boundary{trust: trust, roots: map[string]bool{}}
	for _, name := range names {
		b.roots[RepositoryOf(name)] = true
	}
	return b
}

// RepositoryOf is the top of the repository that a name lies in, whether or not that is a git checkout.
func RepositoryOf(name string) string {
	root, _ := Disk(nil).repositoryOf(name)
	return root
}

// repositoryOf is the innermost checkout on the way to a name, before the first link that a checkout holds.
// Without a checkout it is the working directory, and for a name outside that, the directory that is named.
func (f *FS) repositoryOf(name string) (root string, isCheckout bool) {
	if !filepath.IsAbs(name) {
		name = filepath.Join(f.workDir, name)
	}
	for _, step := range wayTo(filepath.Clean(name)) {
		path := f.Path(step)
		isLink := path != filepath.Join(f.Path(filepath.Dir(step)), filepath.Base(step))
		if root != "" && (isLink || !f.Exists(step)) {
			break
		}
		if f.Exists(filepath.Join(path, ".git")) {
			root, isCheckout = path, true
		} else if root == "" && path == f.workDir {
			root = path
		}
	}
	if root == "" && !f.IsDir(name) {
		name = filepath.Dir(name)
	}
	if root == "" {
		root = f.Path(name)
	}
	return root, isCheckout
}

// wayTo lists the directories from the top down to a clean path, and then the path.
func wayTo(path string) []string {
	if parent := filepath.Dir(path); parent != path {
		return append(wayTo(parent), path)
	}
	return []string{path}
}

// Trust is the level that the boundary was drawn for.
func (b *Boundary) Trust() Trust { return b.trust }

// Allow adds a file or directory that does not come from the input, such as the cache.
func (b *Boundary) Allow(name string) {
	path := RealPath(name)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.roots[path] = true
}

// AllowBase adds the directory of a kustomization's base if the input lies in no checkout, since nothing then says
// where the input ends.
func (b *Boundary) AllowBase(dir string) {
	if b.noCheckout && b.trust == Default && !b.allows(dir) {
		b.Allow(dir)
	}
}

// Admit refuses a name on the disk that leads outside, or into .git, where a checkout keeps its credentials.
// The name need not exist.
func (b *Boundary) Admit(name string) error { return b.admit(RealPath(name), name) }

func (b *Boundary) admit(path, name string) error {
	if b.allows(path) {
		return nil
	}
	return b.refusal(name)
}

func (b *Boundary) allows(path string) bool {
	if b.trust == Trusted {
		return true
	}
	b.mu.RLock()
	defer b.mu.RUnlock()
	return anyAbove(path, func(root string) bool { return b.roots[root] && !inGitDir(path[len(root):]) })
}

func inGitDir(relative string) bool {
	isGit := func(name string) bool { return strings.EqualFold(name, ".git") }
	return slices.ContainsFunc(strings.Split(relative, string(filepath.Separator)), isGit)
}

// OutsideError is the refusal of a name that leads outside the boundary.
type OutsideError struct {
	Name  string
	trust Trust
}

func (b *Boundary) refusal(name string) error { return &OutsideError{name, b.trust} }

func (e *OutsideError) Error() string {
	return fmt.Sprintf("%s leads outside the repository's files, %s", e.Name, e.trust.Refusal())
}
