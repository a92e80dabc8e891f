package flux

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// externalArtifact is the kind of source that an ArtifactGenerator makes.
const externalArtifact = "ExternalArtifact"

// generatorOf finds the ArtifactGenerator that makes a source, or returns nil.
func generatorOf(known *deployer.Known, r deployer.Reference) *object.Object {
	for _, o := range slices.Backward(known.OfKind("ArtifactGenerator")) {
		isBeside := o.Namespace == r.Namespace || o.Namespace == "" || r.Namespace == ""
		if isBeside && entryNamed(o.Spec("artifacts"), "name", r.Name) != nil {
			return o
		}
	}
	return nil
}

func entryNamed(list *tree.Node, key, name string) *tree.Node {
	items := list.List()
	if i := slices.IndexFunc(items, func(item tree.Node) bool { return item.Get(key).Str() == name }); i >= 0 {
		return &items[i]
	}
	return nil
}

// generatedArtifact lays an artifact out as links to the files that it is copied from.
func generatedArtifact(ctx context.Context, j *deployer.Job, r deployer.Reference, place object.Place) (*artifact, *object.Failure) {
	generator := j.Use(generatorOf(j.Known, r))
	if generator == nil {
		return nil, object.CannotKnow(place, "nothing here generates its artifact, %s", r.Name)
	}
	entry := entryNamed(generator.Spec("artifacts"), "name", r.Name)
	top := filepath.Join(j.Checkout.Roots[0], fmt.Sprintf("@artifact-%.4x", sha256.Sum256(entry.JSON())))
	copies := map[string]string{}
	steps := entry.Get("copy").List()
	for i := range steps {
		if failure := copyStep(ctx, j, generator, &steps[i], top, copies); failure != nil {
			return nil, failure
		}
	}
	return deployer.Once(j.Run, fmt.Sprint("artifact ", copies), func() *artifact {
		return &artifact{files: j.Files().Over(j.Files().WithLinks(copies)), root: top, originals: slices.Collect(maps.Values(copies))}
	}), nil
}

func copyStep(ctx context.Context, j *deployer.Job, generator *object.Object, step *tree.Node, top string, copies map[string]string) *object.Failure {
	from := step.Get("from")
	alias, pattern, _ := strings.Cut(strings.TrimPrefix(from.Str(), "@"), "/")
	source := entryNamed(generator.Spec("sources"), "alias", alias)
	if strategy := step.Get("strategy").Str(); source == nil || strategy != "" && strategy != "Overwrite" {
		return object.CannotKnow(generator.At(step), "its artifact is merged or extracted")
	}
	r := deployer.ReferenceAt(generator, source)
	address := addressOf(r, sourceObject(j, r))
	fixed, _ := doublestar.SplitPattern(pattern)
	root, failure := j.Locate(ctx, address, fixed, generator.At(from))
	if failure != nil {
		return failure
	}
	if !copyFiles(j.Files().FS, root, path.Clean(pattern), top, step, copies) {
		return object.Failed(generator.At(from), fmt.Errorf("%s matches no file", from.Str()))
	}
	return nil
}

// copyFiles follows cp: a directory is copied with its name, a pattern without its fixed part, and a file to a name
// unless that ends in a slash. It reports whether the pattern matches anything.
func copyFiles(fs *files.FS, root, pattern, top string, step *tree.Node, copies map[string]string) bool {
	to := strings.TrimPrefix(step.Get("to").Str(), "@artifact")
	base, _ := doublestar.SplitPattern(pattern)
	isFile := fs.IsFile(files.Under(root, pattern))
	if fs.IsDir(files.Under(root, pattern)) {
		pattern = path.Join(pattern, "**")
	}
	matches := fs.Glob(root, pattern)
	for _, match := range matches {
		relative := strings.TrimPrefix(match.Name, base+"/")
		isExcluded := slices.ContainsFunc(step.Get("exclude").Strings(), func(exclude string) bool {
			return doublestar.MatchUnvalidated(exclude, match.Name) || doublestar.MatchUnvalidated(exclude, relative) ||
				doublestar.MatchUnvalidated(exclude, path.Base(match.Name))
		})
		if isFile && !strings.HasSuffix(to, "/") {
			relative = ""
		}
		if match.Kind == files.Regular && !isExcluded {
			copies[filepath.Join(files.Under(top, to), relative)] = files.Under(root, match.Name)
		}
	}
	return len(matches) > 0
}
