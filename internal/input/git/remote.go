package git

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// remote is what has been fetched of another repository into a temporary one.
type remote struct {
	mu      sync.Mutex
	refs    map[string]string // the local name of each revision
	objects map[string]bool
}

// Remote opens the repository at any address that git takes. It fetches only the revisions and,
// where the server allows it, only the files that are asked for. Close removes them again.
func Remote(ctx context.Context, address string) (*Repository, error) {
	if err := notAnOption("address", Redacted(address)); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "kubelore-git-")
	if err != nil {
		return nil, err
	}
	r := &Repository{dir, &remote{refs: map[string]string{}, objects: map[string]bool{}}}
	_, err = r.run(ctx, nil, "init", "--quiet", "--bare", "--template=")
	if err == nil {
		_, err = r.run(ctx, nil, "remote", "add", "--", "origin", address)
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Close removes what was fetched. It leaves a repository on this machine as it is.
func (r *Repository) Close() error {
	if r.remote == nil {
		return nil
	}
	return os.RemoveAll(r.gitDir)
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
	if err != nil && strings.Contains(err.Error(), "does not support shallow") { // A plain file server.
		err = r.fetch(ctx, refspecs.String())
	}
	if err != nil {
		return err
	}
	maps.Copy(r.remote.refs, fresh)
	return nil
}

func (r *Repository) fetch(ctx context.Context, wanted string, flags ...string) error {
	args := slices.Concat(
		[]string{"-c", "fetch.negotiationAlgorithm=noop", "-c", "gc.auto=0", "-c", "maintenance.auto=false", "fetch"},
		[]string{"--quiet", "--no-tags", "--recurse-submodules=no", "--filter=blob:none", "--stdin"},
		flags, []string{"--", "origin"})
	_, err := r.run(ctx, strings.NewReader(wanted), args...)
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
	if wanted.Len() > 0 {
		_ = r.fetch(ctx, wanted.String()) // A server that cannot do this has sent them all. Reading tells.
	}
}
