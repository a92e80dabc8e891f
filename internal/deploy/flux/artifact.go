package flux

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Artifact is the entry of an ArtifactGenerator that makes the artifact of a name, or nil.
func Artifact(generator *rendered.Object, name string) *tree.Node {
	artifacts := generator.Spec("artifacts").List()
	if i := slices.IndexFunc(artifacts, func(a tree.Node) bool { return a.Get("name").Str() == name }); i >= 0 {
		return &artifacts[i]
	}
	return nil
}

// ErrNothingCopied says that a copy's pattern matches no file.
var ErrNothingCopied = errors.New("matches no file")

// Copies lays an artifact out under top: from each of its files to the one that it is a copy of. RootOf finds the checkout
// of a source, given a path that should be in it, or returns "". The node is that of the copy that an error is about.
func Copies(
	generator *rendered.Object, artifact *tree.Node, top string, rootOf func(Reference, string) string,
) (map[string]string, *tree.Node, error) {
	copies := map[string]string{}
	steps := artifact.Get("copy").List()
	for i := range steps {
		step := &steps[i]
		alias, pattern, _ := strings.Cut(strings.TrimPrefix(step.Get("from").Str(), "@"), "/")
		fixed, _ := doublestar.SplitPattern(pattern)
		sources := generator.Spec("sources").List()
		root := ""
		if at := slices.IndexFunc(sources, func(s tree.Node) bool { return s.Get("alias").Str() == alias }); at >= 0 {
			root = rootOf(ReferenceAt(generator, &sources[at]), fixed)
		}
		if strategy := step.Get("strategy").Str(); root == "" || strategy != "" && strategy != "Overwrite" {
			return nil, step, errors.New("its artifact is merged, or copied from another repository")
		}
		before := len(copies)
		if err := copyFiles(copies, root, pattern, top, step); err != nil {
			return nil, step, err
		}
		if matches, _ := doublestar.Glob(os.DirFS(root), path.Clean(pattern)); len(copies) == before && len(matches) == 0 {
			return nil, step.Get("from"), fmt.Errorf("%s %w", step.Get("from").Str(), ErrNothingCopied)
		}
	}
	return copies, nil, nil
}

// copyFiles follows cp: a directory is copied with its name, a pattern without its fixed part, and a file to a name
// unless that ends in a slash.
func copyFiles(copies map[string]string, root, pattern, top string, step *tree.Node) error {
	to := strings.TrimPrefix(step.Get("to").Str(), "@artifact")
	pattern = path.Clean(pattern)
	base, _ := doublestar.SplitPattern(pattern)
	info, err := fs.Stat(os.DirFS(root), pattern)
	isFile := err == nil && !info.IsDir()
	if err == nil && info.IsDir() {
		pattern += "/**"
	}
	return doublestar.GlobWalk(os.DirFS(root), pattern, func(name string, _ fs.DirEntry) error {
		relative := strings.TrimPrefix(name, base+"/")
		excluded := func(exclude string) bool {
			return doublestar.MatchUnvalidated(exclude, name) || doublestar.MatchUnvalidated(exclude, relative) ||
				doublestar.MatchUnvalidated(exclude, path.Base(name))
		}
		if isFile && !strings.HasSuffix(to, "/") {
			relative = ""
		}
		if !slices.ContainsFunc(step.Get("exclude").Strings(), excluded) && !strings.HasPrefix(name, ".git/") {
			copies[filepath.Join(top, path.Clean("/"+to), relative)] = filepath.Join(root, name)
		}
		return nil
	}, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
}
