package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/files"
)

// index is what is needed of a chart repository's index.yaml.
type index struct {
	APIVersion string                  `yaml:"apiVersion"`
	Entries    map[string][]indexEntry `yaml:"entries"`

	account *account
}

type indexEntry struct {
	Version string   `yaml:"version"`
	URLs    []string `yaml:"urls"`
}

// noIndexError means that an address does not answer as a chart repository. It is no ErrNotFound, since a repository
// that is private or out of order may answer so too.
type noIndexError struct{ reason string }

func (e *noIndexError) Error() string { return e.reason }

// repositoryChart is a chart in a repository that is served over HTTP, or that lies in a mirror's directory.
type repositoryChart struct {
	store   *Store
	chart   Chart
	at      location // of the repository
	account *account
	entries []indexEntry
}

func (s *Store) openRepository(ctx context.Context, c Chart) (chartSource, error) {
	c.Repository = strings.TrimSuffix(c.Repository, "/")
	at := s.locate(c.Repository)
	if whole := s.locate(c.address()); at.address == c.Repository && whole.address != c.address() { // The mirror is of this chart alone.
		at = location{strings.TrimSuffix(whole.address, "/"+c.Name), strings.TrimSuffix(whole.path, string(filepath.Separator)+c.Name)}
	}
	type key struct{ repository location }
	found, err := shared(ctx, s, key{at}, func() (*index, error) { return s.readIndex(ctx, at) })
	if err != nil {
		return nil, err
	}
	if len(found.Entries[c.Name]) == 0 {
		return nil, notFound("its repository has no chart of that name%s", suggest.Hint(c.Name, slices.Sorted(maps.Keys(found.Entries))))
	}
	return &repositoryChart{s, c, at, found.account, found.Entries[c.Name]}, nil
}

// below is the location of a file of a repository. As in Helm, it keeps the query of the repository's address.
func (l location) below(name *url.URL) (location, error) {
	if l.path != "" {
		return location{path: files.Under(l.path, name.Path)}, nil
	}
	base, err := url.Parse(l.address)
	if err != nil {
		return location{}, errors.New("the address of its repository is not a valid URL")
	}
	file := base.JoinPath("/").ResolveReference(name)
	file.RawQuery = cmp.Or(name.RawQuery, base.RawQuery)
	return location{address: file.String()}, nil
}

func (s *Store) readIndex(ctx context.Context, repository location) (*index, error) {
	at, err := repository.below(&url.URL{Path: "index.yaml"})
	if err != nil {
		return nil, err
	}
	found := &index{}
	found.account, err = s.accountFor(repository.address)
	if err != nil {
		return nil, err
	}
	data, err := s.fetch(ctx, at, found.account)
	_, isRefused := errors.AsType[*refusedError](err)
	switch {
	case errors.Is(err, ErrNotFound) && repository.path != "":
		return indexOfDirectory(repository.path)
	case errors.Is(err, ErrNotFound):
		return nil, &noIndexError{err.Error()}
	case isRefused:
		return nil, &noIndexError{s.withAdvice(err, "helm repo add").Error()}
	case err != nil:
		return nil, err
	}
	if yaml.Unmarshal(data, found) != nil || found.APIVersion == "" && found.Entries == nil {
		return nil, &noIndexError{at.address + at.path + " is not the index of a chart repository"}
	}
	return found, nil
}

// indexOfDirectory lists the archives that helm pull or helm package has left in a directory, as NAME-VERSION.tgz.
func indexOfDirectory(dir string) (*index, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("the mirror cannot be read: %w", err)
	}
	found := &index{Entries: map[string][]indexEntry{}}
	for _, e := range entries {
		stem, isArchive := strings.CutSuffix(e.Name(), ".tgz")
		for i := 0; isArchive && i < len(stem); i++ {
			if stem[i] == '-' && isExact(stem[i+1:]) {
				found.Entries[stem[:i]] = append(found.Entries[stem[:i]], indexEntry{stem[i+1:], []string{url.PathEscape(e.Name())}})
				break
			}
		}
	}
	return found, nil
}

func (r *repositoryChart) resolve(_ context.Context, wanted string) (string, error) {
	var versions []string
	for _, e := range r.entries {
		versions = append(versions, e.Version)
	}
	if version, ok := pick(versions, wanted); ok {
		return version, nil
	}
	return "", noSuchVersion(versions, wanted)
}

func (r *repositoryChart) archive(ctx context.Context, version string) ([]byte, error) {
	urls := r.entries[slices.IndexFunc(r.entries, func(e indexEntry) bool { return e.Version == version })].URLs
	if len(urls) == 0 {
		return nil, errors.New("the index of its repository gives no address for it")
	}
	link, err := url.Parse(urls[0])
	if err != nil {
		return nil, errors.New("the index of its repository gives an address for it that is not a valid URL")
	}
	if link.Scheme == "oci" {
		return r.archiveInRegistry(ctx, link, version)
	}
	at := r.store.locate(urls[0])
	if !link.IsAbs() {
		if at, err = r.at.below(link); err != nil {
			return nil, err
		}
	}
	data, err := r.store.fetch(ctx, at, r.account)
	if errors.Is(err, ErrNotFound) {
		return nil, fmt.Errorf("the index of its repository lists it, but %s", err.Error())
	}
	return data, err
}

// archiveInRegistry follows an index that has moved its charts to a registry.
func (r *repositoryChart) archiveInRegistry(ctx context.Context, link *url.URL, version string) ([]byte, error) {
	dir, last := path.Split(link.Path)
	name, tag, _ := strings.Cut(last, ":")
	c := Chart{Repository: "oci://" + link.Host + dir, Name: name, Version: cmp.Or(tag, version), PlainHTTP: r.chart.PlainHTTP}
	source, err := r.store.openRegistry(ctx, r.store.locate(c.address()), c.PlainHTTP)
	if err != nil {
		return nil, err
	}
	return source.archive(ctx, c.Version)
}
