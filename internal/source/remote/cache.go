package remote

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/internal/base/safefile"
)

// The folders of the cache. Each name has a version, so that builds that disagree on a format never read each other's files.
const (
	formerChartsFolder = "charts-v1" // KEY.tgz, by repository, name and the version that was asked for; it is only read
	chartsFolder       = "charts-v2" // KEY/VERSION.tgz, by repository and name
	repositoriesFolder = "repositories-v1"
	artifactsFolder    = "artifacts-v1"
	filesFolder        = "files-v1"
)

// keyOf turns a text into a file name that gives away no credentials.
func keyOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:16])
}

// fileFor is the file for a version or a revision in a directory.
func fileFor(dir, name, suffix string) string {
	return filepath.Join(dir, url.QueryEscape(name)+suffix)
}

// namesIn lists the names that fileFor has been given.
func namesIn(dir, suffix string) (names []string) {
	entries, _ := os.ReadDir(dir) // What cannot be listed is not in the cache.
	for _, e := range entries {
		escaped, hasSuffix := strings.CutSuffix(e.Name(), suffix)
		if name, err := url.QueryUnescape(escaped); hasSuffix && err == nil {
			names = append(names, name)
		}
	}
	return names
}

func writeFile(ctx context.Context, path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return fmt.Errorf("the cache cannot be written: %w", err)
	}
	_, err := safefile.Write(ctx, safefile.File{Path: path, Data: data, MayReplace: safefile.Always})
	return err
}

// treeCache is the directory that holds the trees of files of one address.
//
//	ID/        the files of a commit, or of something with a digest
//	ID.sum     a digest of their names and sizes, which shows whether the tree is whole
//	NAME.ref   the ID that a branch, a tag or a range stood for when it was last looked up, and what it resolved to
type treeCache string

func (s *Store) trees(folder, address string) treeCache {
	return treeCache(filepath.Join(s.Dir, folder, keyOf(address)))
}

// tree gives the directory with an ID, if it is whole.
func (c treeCache) tree(id string) (string, bool) {
	dir := filepath.Join(string(c), keyOf(id))
	want, err := os.ReadFile(dir + ".sum")
	if err != nil {
		return "", false
	}
	got, _, err := survey(dir)
	return dir, err == nil && got == string(want)
}

// survey gives a digest of the names and sizes of the files in a directory, and their total size.
func survey(dir string) (digest string, total int64, err error) {
	sum := sha256.New()
	err = filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		info, err := e.Info()
		if err != nil {
			return err
		}
		if info.Mode().IsRegular() {
			total += info.Size()
			_, err = fmt.Fprintf(sum, "%q %d\n", filepath.ToSlash(path[len(dir):]), info.Size())
		}
		return err
	})
	return fmt.Sprintf("%x", sum.Sum(nil)), total, err
}

// find gives the tree that a name stood for. A range that was never looked up goes by the tags that were.
func (c treeCache) find(name string) (entry, bool) {
	if dir, ok := c.tree(name); ok {
		return entry{path: dir, resolved: name}, true
	}
	names := namesIn(string(c), ".ref")
	if tag, ok := pickTag(names, name); ok && tag != name && isOnlyRange(name) {
		found, ok := c.find(tag)
		found.resolved = tag
		return found, ok
	}
	ref, err := os.ReadFile(fileFor(string(c), name, ".ref"))
	id, resolved, _ := strings.Cut(string(ref), " ")
	dir, ok := c.tree(id)
	return entry{path: dir, resolved: resolved}, ok && err == nil
}

// add gives the tree with an ID. Unless the cache has it, a function writes its files into an empty directory.
func (c treeCache) add(ctx context.Context, id string, fill func(dir string) error) (entry, error) {
	if dir, ok := c.tree(id); ok {
		return entry{path: dir}, nil
	}
	if err := os.MkdirAll(string(c), 0o750); err != nil {
		return entry{}, fmt.Errorf("the cache cannot be written: %w", err)
	}
	partial, err := os.MkdirTemp(string(c), "partial-")
	if err != nil {
		return entry{}, fmt.Errorf("the cache cannot be written: %w", err)
	}
	defer safefile.Remove(partial)
	if err := fill(partial); err != nil {
		return entry{}, err
	}
	digest, size, err := survey(partial)
	dir := filepath.Join(string(c), keyOf(id))
	if err = errors.Join(err, writeFile(ctx, dir+".sum", []byte(digest))); err != nil {
		return entry{}, err
	}
	// Another request or another process may have put the tree there meanwhile, and may be reading it.
	if os.Rename(partial, dir) != nil {
		if _, isWhole := c.tree(id); !isWhole {
			err = errors.Join(os.RemoveAll(dir), os.Rename(partial, dir))
		}
	}
	return entry{path: dir, bytes: max(size, 1)}, err
}

// remember records what a name stands for. If it is a range, its tag is recorded too.
func (c treeCache) remember(ctx context.Context, name, tag, id string) (resolved string, err error) {
	resolved = id
	if tag != name {
		resolved, err = tag, writeFile(ctx, fileFor(string(c), tag, ".ref"), []byte(id+" "+id))
	}
	return resolved, errors.Join(err, writeFile(ctx, fileFor(string(c), name, ".ref"), []byte(id+" "+resolved)))
}
