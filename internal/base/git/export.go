package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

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

// Export writes the files of a revision into an empty directory, which becomes a checkout that has the same remotes
// and no history. No filter or hook runs, and submodules are left out.
func (r *Repository) Export(ctx context.Context, revision, dir string) (err error) {
	files, links, err := r.listForExport(ctx, revision)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	if err := r.markAsCheckout(ctx, root); err != nil {
		return err
	}
	err = r.eachFile(ctx, root, files, func(name string, data []byte) error { return root.WriteFile(name, data, 0o600) })
	if err != nil {
		return err
	}
	// Links come last, so that nothing is written through one.
	return r.eachFile(ctx, root, links, func(name string, data []byte) error { return root.Symlink(string(data), name) })
}

func (r *Repository) listForExport(ctx context.Context, revision string) (files, links []File, err error) {
	root, err := r.tree(ctx, revision)
	if err != nil {
		return nil, nil, err
	}
	listing, err := r.run(ctx, nil, "ls-tree", "-r", "-z", "--full-tree", root)
	if err != nil {
		return nil, nil, err
	}
	isGit := func(name string) bool { return strings.EqualFold(name, ".git") }
	for row := range strings.SplitSeq(string(listing), "\x00") {
		about, name, _ := strings.Cut(row, "\t")
		switch fields := strings.Fields(about); { // mode, type, object
		case len(fields) != 3 || fields[1] != "blob" || slices.ContainsFunc(strings.Split(name, "/"), isGit):
		case fields[0] == "120000":
			links = append(links, File{name, fields[2]})
		default:
			files = append(files, File{name, fields[2]})
		}
	}
	return files, links, nil
}

func (r *Repository) eachFile(ctx context.Context, root *os.Root, files []File, write func(string, []byte) error) error {
	const atOnce = 500
	made := "."
	for some := range slices.Chunk(files, atOnce) {
		contents, err := r.Read(ctx, some)
		if err != nil {
			return err
		}
		for i, f := range some {
			if dir := path.Dir(f.Path); dir != made {
				made, err = dir, root.MkdirAll(dir, 0o700)
			}
			if err == nil {
				err = write(f.Path, contents[i])
			}
			if err != nil {
				return fmt.Errorf("%s: %w", f.Path, err)
			}
		}
	}
	return nil
}

// markAsCheckout makes the least that git takes for a repository. Its remotes tell Flux's and Argo CD's sources apart.
func (r *Repository) markAsCheckout(ctx context.Context, root *os.Root) error {
	err := errors.Join(root.MkdirAll(".git/objects", 0o700), root.MkdirAll(".git/refs", 0o700),
		root.WriteFile(".git/HEAD", []byte("ref: refs/heads/main\n"), 0o600))
	remotes, _ := r.run(ctx, nil, "config", "--local", "--get-regexp", `^remote\..*\.url$`) // It fails if there is none.
	for line := range strings.Lines(string(remotes)) {
		key, address, _ := strings.Cut(strings.TrimSpace(line), " ")
		if err == nil {
			_, err = r.run(ctx, nil, "config", "--file", filepath.Join(root.Name(), ".git", "config"), "--add", key, address)
		}
	}
	return err
}
