package git

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
)

// WorkTree is the repository whose work tree starts at a directory.
func WorkTree(top string) *Repository { return &Repository{workDir: top} }

// Tracked lists the files in the index.
func (r *Repository) Tracked(ctx context.Context) ([]string, error) {
	return r.names(ctx, "ls-files", "-z", "--cached")
}

// RemoteURLs lists the addresses of the repository's remotes. Without git, or without a remote, there are none.
func (r *Repository) RemoteURLs(ctx context.Context) (urls []string) {
	out, _ := r.run(ctx, nil, "config", "--local", "--get-regexp", `^remote\..*\.url$`)
	for line := range strings.Lines(string(out)) {
		if _, url, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			urls = append(urls, url)
		}
	}
	return urls
}

// Changes is how a work tree differs from a revision. Names start at the top of the work tree.
type Changes struct {
	// These are as the revision has them. The work tree has changed or deleted them.
	Files, Links, Submodules []File

	Added, Untracked []string // what the revision lacks
	Ignored          []string // files, and directories of which all is ignored
}

// ChangesSince compares the work tree, with what is not committed or staged, to a revision.
func (r *Repository) ChangesSince(ctx context.Context, revision string) (changes Changes, err error) {
	root, err := r.tree(ctx, revision)
	if err != nil {
		return changes, err
	}
	rows, err := r.names(ctx, "diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--no-ext-diff", "--no-relative", "--ignore-submodules=none", root, "--")
	if err != nil {
		return changes, err
	}
	for row := range slices.Chunk(rows, 2) {
		about := strings.Fields(row[0]) // the old mode, the new mode, the old object, the new object, the status
		switch old := (File{row[1], about[2]}); about[0] {
		case ":000000":
			changes.Added = append(changes.Added, old.Path)
		case ":120000":
			changes.Links = append(changes.Links, old)
		case ":160000":
			changes.Submodules = append(changes.Submodules, old)
		default:
			changes.Files = append(changes.Files, old)
		}
	}
	changes.Untracked, err = r.names(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return changes, err
	}
	changes.Ignored, err = r.names(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--ignored", "--directory")
	return changes, err
}

// names runs a command that ends each name with a NUL.
func (r *Repository) names(ctx context.Context, args ...string) ([]string, error) {
	// A repository's own settings could name a program as its monitor, and a comparison would refresh the index.
	out, err := r.run(ctx, nil, append([]string{"-c", "core.fsmonitor=false", "--no-optional-locks"}, args...)...)
	return strings.FieldsFunc(string(out), func(c rune) bool { return c == 0 }), err
}

// Around is the repository that holds a directory, and the top of its work tree.
func Around(ctx context.Context, dir string) (r *Repository, top string, err error) {
	r = &Repository{workDir: dir}
	out, err := r.run(ctx, nil, "rev-parse", "--show-toplevel")
	return r, filepath.FromSlash(strings.TrimSuffix(string(out), "\n")), err
}

// IsShallow reports whether a part of the history was left out of the clone.
func (r *Repository) IsShallow(ctx context.Context) bool {
	out, err := r.run(ctx, nil, "rev-parse", "--is-shallow-repository")
	return err == nil && strings.TrimSpace(string(out)) == "true"
}
