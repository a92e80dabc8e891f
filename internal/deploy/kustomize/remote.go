package kustomize

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// isURL reports whether kustomize would download a reference as a file.
func isURL(reference string) bool {
	address, err := url.Parse(reference)
	return err == nil && (address.Scheme == "http" || address.Scheme == "https")
}

// repositoryPattern matches the start of all that kustomize takes for a repository, in lower case.
var repositoryPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(?:git::)?(?:(?:ssh|https?|file)://|[a-z][a-z0-9-]*@.*[/:]|github\.com[/:])`)
})

// remoteBase is a directory of a repository.
type remoteBase struct {
	url, dir, revision string
	isCertain          bool // the reference cannot be the address of a file
}

// parseRemoteBase finds where the repository's address ends: at //, after .git or _git/NAME, or else after two names.
func parseRemoteBase(reference string) (base remoteBase) {
	if strings.HasPrefix(strings.ToLower(reference), "git::") {
		reference = reference[len("git::"):]
	}
	address, query, _ := strings.Cut(reference, "?")
	values, _ := url.ParseQuery(query) // Kustomize passes over what it cannot read too.
	base.revision = cmp.Or(values.Get("ref"), values.Get("version"))
	if strings.HasPrefix(strings.ToLower(address), "github.com") {
		address = "https://github.com/" + address[len("github.com/"):]
	}
	start := strings.IndexAny(address, ":/") + 1 // of the path, in user@host:path
	if scheme, rest, ok := strings.Cut(address, "://"); ok {
		start = len(scheme+"://") + strings.IndexByte(rest, '/') + 1
	}
	end := regexp.MustCompile(`^(.*?_git/[^/]+)|^(.*?)//|^(.*?\.git)(?:/|$)|^([^/]+/[^/]+)`).FindStringSubmatch(address[start:])
	base.url, base.isCertain = address, base.revision != "" || !isURL(reference)
	if end != nil {
		repository := strings.Join(end[1:], "")
		base.url, base.dir = address[:start]+repository, strings.Trim(address[start+len(repository):], "/")
		base.isCertain = base.isCertain || end[4] == ""
	}
	return base
}

// remoteResource gives the local name of a resource that is a file or a kustomization elsewhere.
func (b *build) remoteResource(reference, dir string) (string, *object.Failure) {
	base := parseRemoteBase(reference)
	address, _, _ := strings.Cut(reference, "?")
	if isURL(reference) && files.MayHoldManifests(address) {
		return b.remoteManifests(reference, dir)
	}
	name, failure := b.remoteDirectory(reference, base, dir)
	if failure != nil && !base.isCertain {
		if name, other := b.remoteManifests(reference, dir); other == nil {
			return name, nil
		}
	}
	return name, failure
}

func (b *build) remoteDirectory(reference string, base remoteBase, dir string) (string, *object.Failure) {
	place, trust := b.placeOfReference(reference, dir), b.Files.Boundary().Trust()
	if strings.HasPrefix(strings.ToLower(base.url), "file:") && trust != files.Trusted {
		return "", object.Failed(place, fmt.Errorf("%s is a repository on this machine, %s", withoutCredentials(reference), trust.Refusal()))
	}
	top, err := b.options.Remote.Repository(b.ctx, base.url, base.revision)
	if err != nil {
		return "", helm.DownloadFailure(place, withoutCredentials(reference), err)
	}
	target := files.Under(b.Files.Mount(top, RemoteName(base.url, base.revision)), base.dir)
	name, err := filepath.Rel(dir, target)
	if err == nil && Find(b.Files.FS, target) == "" {
		err = fmt.Errorf("%s has no kustomization.yaml", b.Files.Name(target))
	}
	if err != nil {
		return "", object.Failed(place, err)
	}
	return "." + string(filepath.Separator) + name, nil
}

func (b *build) remoteManifests(reference, dir string) (string, *object.Failure) {
	file, failure := b.download(reference, dir)
	if failure != nil {
		return "", failure
	}
	name := b.makeFile(dir, "remote.yaml", b.marked(file.Data, file.Objects()))
	b.documents[filepath.Join(dir, name)] = file.Objects()
	return name, nil
}

// remoteFile gives a downloaded file a local name with the same last element, which a generator takes for the key.
func (b *build) remoteFile(reference, dir string) (string, *object.Failure) {
	file, failure := b.download(reference, dir)
	if failure != nil {
		return "", failure
	}
	return b.makeFile(dir, filepath.Base(files.Under(dir, path.Base(reference))), file.Data), nil
}

func (b *build) download(reference, dir string) (*object.File, *object.Failure) {
	place := b.placeOfReference(reference, dir)
	cached, err := b.options.Remote.File(b.ctx, reference)
	if err != nil {
		return nil, helm.DownloadFailure(place, withoutCredentials(reference), err)
	}
	file, err := b.Files.Load(b.Files.Mount(cached, RemoteName(reference, "")))
	if err != nil {
		return nil, object.Failed(place, err)
	}
	return file, nil
}

// RemoteName is what a downloaded repository or file is called in findings, like example.com/team/base@v1.
func RemoteName(address, revision string) string {
	address = withoutCredentials(address)
	if _, rest, hasScheme := strings.Cut(address, "://"); hasScheme {
		address = rest
	}
	return strings.TrimSuffix(strings.TrimSuffix(address, ".git")+"@"+revision, "@")
}
