package remote

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
)

// The bounds on the files of an artifact or of a git repository.
const (
	mostTreeBytes = 1 << 30
	mostTreeFiles = 200_000
)

var errTreeTooLarge = fmt.Errorf("its files are more than the limit of %d GiB or %d files", mostTreeBytes>>30, mostTreeFiles)

// Artifact gives the directory in the cache that has the files of an OCI artifact. The version "" is the tag latest.
// If the artifact is a chart, the directory is the chart's own.
func (s *Store) Artifact(ctx context.Context, a Chart) (dir string, err error) {
	cache, wanted := s.trees(artifactsFolder, a.address()), cmp.Or(a.reference(), "latest")
	return s.get(ctx, request{
		kind: KindArtifact, address: a.address(), version: a.Version, isFixed: isDigest(wanted),
		cached: func() (entry, bool) { return cache.find(wanted) },
		download: func(ctx context.Context) (entry, error) {
			item, err := s.openRegistry(ctx, s.locate(a.address()), a.PlainHTTP)
			if err != nil {
				return entry{}, err
			}
			tag, err := item.resolve(ctx, wanted)
			if err != nil {
				return entry{}, err
			}
			layers, digest, err := item.manifest(ctx, tag)
			if err != nil {
				return entry{}, err
			}
			found, err := cache.add(ctx, digest, func(dir string) error { return item.unpack(ctx, layers, dir) })
			if err == nil {
				found.resolved, err = cache.remember(ctx, wanted, tag, digest)
			}
			return found, err
		},
	})
}

// unpack writes out the first layer that is a compressed archive, as Flux and Argo CD do.
func (r *registryItem) unpack(ctx context.Context, layers []ocispec.Descriptor, dir string) (err error) {
	isArchive := func(l ocispec.Descriptor) bool { return strings.HasSuffix(l.MediaType, "gzip") }
	layer := layers[max(slices.IndexFunc(layers, isArchive), 0)]
	data, err := r.layer(ctx, layer)
	if err != nil {
		return err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("its layer of the type %q is not a compressed archive: %w", layer.MediaType, err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	return extract(tar.NewReader(unzipped), root, layer.MediaType == chartLayer)
}

// extract writes regular files only, so no link can lead out of the directory. A chart's archive has one directory at its top.
func extract(archive *tar.Reader, root *os.Root, isChart bool) error {
	for count, total := 0, int64(0); ; count++ {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		total += header.Size
		if header.Size > mostTreeBytes || total > mostTreeBytes || count > mostTreeFiles {
			return errTreeTooLarge
		}
		name := path.Clean(strings.TrimPrefix(header.Name, "/"))
		if isChart {
			_, name, _ = strings.Cut(name, "/")
		}
		if header.Typeflag != tar.TypeReg || name == "" {
			continue
		}
		if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
			return err
		}
		file, err := root.Create(name)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, archive)
		if err = errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
}
