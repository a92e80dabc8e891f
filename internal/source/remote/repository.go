package remote

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/base/safefile"
)

// Repository gives the directory in the cache that has the files of a git repository at a revision, without submodules.
// The revision is a branch, a tag, another ref, a commit, a range of the versions among its tags, or "" for the default branch.
func (s *Store) Repository(ctx context.Context, address, revision string) (dir string, err error) {
	if strings.HasPrefix(revision, "-") || dashedHost().MatchString(address) {
		return "", fmt.Errorf("%w, since git would take its host or its revision for an option", ErrNotFound)
	}
	cache := s.trees(repositoriesFolder, strings.TrimSuffix(strings.TrimSuffix(address, "/"), ".git"))
	wanted := cmp.Or(revision, "HEAD")
	return s.get(ctx, request{
		kind: KindRepository, address: address, version: revision, isFixed: isCommit(wanted),
		cached: func() (entry, bool) { return cache.find(wanted) },
		download: func(ctx context.Context) (entry, error) {
			clone, err := s.newClone(ctx, address)
			if err != nil {
				return entry{}, err
			}
			defer safefile.Remove(clone.dir)
			name, commit, err := clone.resolve(ctx, wanted)
			if err != nil {
				return entry{}, err
			}
			found, err := cache.add(ctx, commit, func(dir string) error { return clone.export(ctx, commit, dir) })
			if err == nil {
				found.resolved, err = cache.remember(ctx, wanted, name, commit)
			}
			return found, err
		},
	})
}

var dashedHost = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[^/]*://)?(?:[^/]*@)?-`) })

func isHex(text string) bool { return strings.Trim(text, "0123456789abcdef") == "" }

func isCommit(revision string) bool {
	return isHex(revision) && (len(revision) == 40 || len(revision) == 64)
}

// resolve gives the commit of a revision. The name is the revision itself, or the tag that a range stands for.
func (c *clone) resolve(ctx context.Context, revision string) (name, commit string, err error) {
	if isCommit(revision) {
		c.wanted = revision
		return revision, revision, nil
	}
	refs, tags, err := c.listRefs(ctx, revision)
	if err != nil {
		return "", "", err
	}
	candidates := []string{revision, "refs/" + revision, "refs/tags/" + revision, "refs/heads/" + revision} // git's own order
	for _, ref := range candidates {
		if refs[ref] != "" {
			c.wanted = ref
			return revision, refs[ref], nil
		}
	}
	const shortestCommit = 7
	switch tag, isInRange := pickTag(tags, revision); {
	case isOnlyRange(revision) && isInRange:
		c.wanted = "refs/tags/" + tag
		return tag, refs[c.wanted], nil
	case isOnlyRange(revision):
		return "", "", noSuchVersion(tags, revision)
	case isHex(revision) && len(revision) >= shortestCommit:
		commit, err = c.findInHistory(ctx, revision)
		return revision, commit, err
	}
	return "", "", notFound("the repository has no branch or tag %s", revision)
}

// listRefs gives the commits of the branches, of the tags, and of the revision if that is another ref.
func (c *clone) listRefs(ctx context.Context, revision string) (commits map[string]string, tags []string, err error) {
	args := []string{"ls-remote", "--heads", "--tags", "--", c.address}
	if revision == "HEAD" {
		args = []string{"ls-remote", "--", c.address, "HEAD"}
	} else if strings.Contains(revision, "/") { // Code hosts have a ref for each pull request, so these are many.
		args = []string{"ls-remote", "--", c.address}
	}
	listing, err := c.run(ctx, args...)
	commits = map[string]string{}
	for line := range strings.Lines(listing) {
		commit, ref, _ := strings.Cut(strings.TrimSpace(line), "\t")
		ref, isPeeled := strings.CutSuffix(ref, "^{}") // The commit of an annotated tag follows the tag.
		if isCommit(commit) {
			commits[ref] = commit
		}
		if tag, isTag := strings.CutPrefix(ref, "refs/tags/"); isTag && !isPeeled {
			tags = append(tags, tag)
		}
	}
	return commits, tags, err
}

// findInHistory fetches all branches and tags, for a commit that is abbreviated or that the server will not send alone.
func (c *clone) findInHistory(ctx context.Context, commit string) (string, error) {
	if err := c.fetch(ctx, "--", c.address, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"); err != nil {
		return "", err
	}
	c.wanted = ""
	found, err := c.run(ctx, "rev-parse", "--verify", "--quiet", commit+"^{commit}")
	if err != nil {
		return "", cmp.Or(context.Cause(ctx), notFound("the repository has no commit %s", commit))
	}
	return strings.TrimSpace(found), nil
}

// export writes the files of a commit into an empty directory.
func (c *clone) export(ctx context.Context, commit, dir string) error {
	if c.wanted != "" && c.fetch(ctx, "--depth=1", "--", c.address, c.wanted) != nil {
		if _, err := c.findInHistory(ctx, commit); err != nil {
			return err
		}
	}
	sizes, err := c.run(ctx, "ls-tree", "-r", "-l", commit)
	if err != nil {
		return err
	}
	count, total := 0, int64(0)
	for line := range strings.Lines(sizes) {
		size, _ := strconv.ParseInt(strings.Fields(line)[3], 10, 64) // A submodule has none.
		if count, total = count+1, total+size; count > mostTreeFiles || total > mostTreeBytes {
			return errTreeTooLarge
		}
	}
	return git.Bare(c.dir).Export(ctx, commit, dir)
}
