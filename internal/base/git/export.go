package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
)

// Export writes the files of a revision into an empty directory. No filter or hook runs, and submodules are left out.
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
