package flux

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// sourceObject finds a source among the known objects, or else in the files that state it plainly, if they agree on its address.
// Of those it takes the nearest, since each cluster's may ignore other files. It may return nil.
func sourceObject(j *deployer.Job, r deployer.Reference) *object.Object {
	if o := j.Find(r); o != nil {
		return o
	}
	for _, instance := range slices.Concat(j.Known.OfKind("FluxInstance"), []*object.Object{j.Object}) {
		if isInstance(instance) && instanceSource(instance).Name == r.Name && instanceSource(instance).Kind == r.Kind {
			return instance
		}
	}
	var found *object.Object
	for _, o := range j.Checkout.Written(r.Kind, r.Name) {
		if o.Spec("url") == nil {
			continue
		}
		if found != nil && found.Spec("url").Str() != o.Spec("url").Str() {
			return nil
		}
		if found == nil || files.SharedElements(o.Home.Path, j.Home.Path) > files.SharedElements(found.Home.Path, j.Home.Path) {
			found = o
		}
	}
	return j.Use(found)
}

// instanceSource is the source that a FluxInstance makes.
func instanceSource(o *object.Object) deployer.Reference {
	sync := o.Spec("sync")
	return deployer.Reference{
		Kind: cmp.Or(sync.Get("kind").Str(), "GitRepository"), Namespace: o.Namespace,
		Name: cmp.Or(sync.Get("name").Str(), o.Namespace, "flux-system"),
	}
}

// addressOf says where a source is. Its object may be nil.
func addressOf(r deployer.Reference, o *object.Object) deployer.Source {
	s := deployer.Source{Name: r.Name, IsPinned: r.Kind != "GitRepository"}
	switch {
	case o == nil:
	case isInstance(o):
		s.URL, s.Revision = o.Spec("sync", "url").Str(), shortRef(o.Spec("sync", "ref").Str())
	default:
		ref := o.Spec("ref")
		pin := cmp.Or(ref.Get("digest"), ref.Get("commit"), ref.Get("semver"), ref.Get("tag"))
		s.URL, s.PlainHTTP = o.Spec("url").Str(), o.Spec("insecure").True()
		s.Revision = shortRef(object.TextOf(cmp.Or(ref.Get("commit"), ref.Get("name"), pin, ref.Get("branch"))))
		s.IsPinned = s.IsPinned || pin != nil || strings.HasPrefix(ref.Get("name").Str(), "refs/tags/")
	}
	if r.Kind == "OCIRepository" {
		s.Revision = cmp.Or(s.Revision, "latest")
	}
	return s
}

func shortRef(name string) string {
	return strings.TrimPrefix(strings.TrimPrefix(name, "refs/heads/"), "refs/tags/")
}

// open finds the artifact of a source that should have a path, which a node of an object gives. The node may be nil.
func open(ctx context.Context, j *deployer.Job, r deployer.Reference, of *object.Object, path *tree.Node) (*artifact, *object.Failure) {
	if r.Kind == externalArtifact {
		return generatedArtifact(ctx, j, r, of.At(path))
	}
	source := sourceObject(j, r)
	name := path.Str()
	if include := includeOf(source, name); include != nil {
		name = "." // The path lies in what another repository brings.
	}
	root, failure := j.Locate(ctx, addressOf(r, source), name, of.At(path))
	if failure != nil && r.Kind == "Bucket" {
		return nil, object.CannotKnow(of.At(path), "it comes from the bucket %s", r.Name)
	} else if failure != nil {
		return nil, failure
	}
	if r.Kind != "GitRepository" { // Something else has packed it, by rules that are not known here.
		return &artifact{files: j.Files(), root: root}, nil
	}
	return gitArtifact(ctx, j, source, root), nil
}

// includeOf finds the entry of a GitRepository's include that puts something at or above a path. The source may be nil.
func includeOf(source *object.Object, name string) *tree.Node {
	if source == nil {
		return nil
	}
	includes := source.Spec("include").List()
	for i := range includes {
		if files.Within(files.Under("/", name), files.Under("/", includePath(&includes[i]))) {
			return &includes[i]
		}
	}
	return nil
}

func includePath(include *tree.Node) string {
	return cmp.Or(include.Get("toPath").Str(), include.At("repository", "name").Str())
}
