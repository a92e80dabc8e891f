package git

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/base/safefile"
)

// remote is what has been fetched of another repository into a temporary one.
type remote struct {
	address string
	whole   bool // the server only serves files, and so sends everything

	mu      sync.Mutex
	refs    map[string]string // the local name of each revision
	objects map[string]bool
}

// Remote opens the repository at any address that git takes. It fetches only the revisions and,
// where the server allows it, only the files that are asked for. Close removes them again.
func Remote(ctx context.Context, address string) (*Repository, error) {
	return RemoteWith(ctx, address, func(string) []string { return nil })
}

// RemoteWith is Remote with another environment for git, which is made for a directory of its own.
func RemoteWith(ctx context.Context, address string, environment func(dir string) []string) (*Repository, error) {
	if err := notAnOption("address", Redacted(address)); err != nil {
		return nil, err
	}
	dir, err := safefile.Scratch("git")
	if err != nil {
		return nil, err
	}
	r := &Repository{gitDir: dir, remote: &remote{address: address, refs: map[string]string{}, objects: map[string]bool{}}}
	r.environment = environment(filepath.Join(dir, "home"))
	if err := r.create(ctx); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// create makes the temporary repository, or resets its configuration.
func (r *Repository) create(ctx context.Context) error {
	if err := os.RemoveAll(filepath.Join(r.gitDir, "config")); err != nil {
		return err
	}
	commands := [][]string{
		{"init", "--quiet", "--bare", "--template="},
		{"remote", "add", "--", "origin", r.remote.address},
	}
	if _, err := os.Stat(r.remote.address); err == nil {
		// On this machine the other side is ours to start, and can be told to leave out the files.
		commands = append(commands, []string{"config", "remote.origin.uploadpack",
			"git -c uploadpack.allowFilter=true -c uploadpack.allowAnySHA1InWant=true upload-pack"})
	}
	for _, args := range commands {
		if _, err := r.run(ctx, nil, args...); err != nil {
			return err
		}
	}
	return nil
}

// Close removes what was fetched. It leaves a repository on this machine as it is.
func (r *Repository) Close() {
	if r.remote != nil {
		safefile.Remove(r.gitDir)
	}
}

// Redacted leaves the user names and passwords out of the addresses in a text.
func Redacted(text string) string {
	return regexp.MustCompile(`://[^/\s]*@`).ReplaceAllString(text, "://")
}

func (r *Repository) remoteTags(ctx context.Context, pattern string) ([]string, error) {
	out, err := r.run(ctx, nil, "ls-remote", "--tags", "--refs", "--", "origin", "refs/tags/"+pattern)
	var tags []string
	for line := range strings.Lines(string(out)) {
		if _, tag, ok := strings.Cut(strings.TrimSpace(line), "\trefs/tags/"); ok {
			tags = append(tags, tag)
		}
	}
	return tags, err
}

// Fetch brings revisions of a remote repository in one exchange. List would bring them one by one.
func (r *Repository) Fetch(ctx context.Context, revisions ...string) error {
	if r.remote == nil {
		return nil
	}
	r.remote.mu.Lock()
	defer r.remote.mu.Unlock()
	var refspecs strings.Builder
	fresh := map[string]string{}
	for _, revision := range revisions {
		if err := notAnOption("revision", revision); err != nil {
			return err
		}
		if r.remote.refs[revision] == "" && fresh[revision] == "" {
			fresh[revision] = fmt.Sprintf("refs/fetched/%d", len(r.remote.refs)+len(fresh))
			refspecs.WriteString("+" + revision + ":" + fresh[revision] + "\n")
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	err := r.fetch(ctx, refspecs.String(), "--depth=1")
	if err != nil && strings.Contains(err.Error(), "does not support shallow") {
		// The attempt has marked the repository as partial. Against a plain file server git would
		// then start a fetch for each object that it lacks, and from that another, without end.
		r.remote.whole, err = true, r.create(ctx)
		if err == nil {
			err = r.fetch(ctx, refspecs.String())
		}
	}
	if err != nil {
		return err
	}
	maps.Copy(r.remote.refs, fresh)
	return nil
}

// fetch brings refspecs or objects, one a line. The flags are for a server that can send a part.
func (r *Repository) fetch(ctx context.Context, wanted string, flags ...string) error {
	args := []string{
		"-c", "fetch.negotiationAlgorithm=noop", "-c", "gc.auto=0", "-c", "maintenance.auto=false",
		"fetch", "--quiet", "--no-tags", "--recurse-submodules=no", "--stdin",
	}
	if !r.remote.whole {
		args = append(append(args, "--filter=blob:none"), flags...)
	}
	_, err := r.run(ctx, strings.NewReader(wanted), append(args, "--", "origin")...)
	return err
}

func (r *Repository) localName(revision string) string {
	if r.remote == nil {
		return revision
	}
	r.remote.mu.Lock()
	defer r.remote.mu.Unlock()
	return r.remote.refs[revision]
}

// prefetch brings files in one exchange, where git would ask for each as it reads it.
func (r *Repository) prefetch(ctx context.Context, files []File) {
	if r.remote == nil {
		return
	}
	r.remote.mu.Lock()
	defer r.remote.mu.Unlock()
	var wanted strings.Builder
	for _, f := range files {
		if isLink := strings.Contains(f.Object, ":"); !isLink && !r.remote.objects[f.Object] {
			r.remote.objects[f.Object] = true
			wanted.WriteString(f.Object + "\n")
		}
	}
	if wanted.Len() > 0 && !r.remote.whole {
		_ = r.fetch(ctx, wanted.String()) // A server that cannot do this has sent them all. Reading tells.
	}
}
