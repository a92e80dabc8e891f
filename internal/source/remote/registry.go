package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/content/oci"
	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry"
	orasremote "oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/errcode"
)

const chartLayer = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"

// registryItem is a chart or another artifact in an OCI registry, or in a mirror's directory with the OCI image layout.
type registryItem struct {
	store  *Store
	target interface {
		oras.ReadOnlyTarget
		registry.TagLister
	}
}

func isLayout(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, ocispec.ImageLayoutFile))
	return dir != "" && err == nil
}

func (s *Store) openRegistry(ctx context.Context, at location, isPlainHTTP bool) (*registryItem, error) {
	if at.path != "" {
		layout, err := oci.NewFromFS(ctx, os.DirFS(at.path))
		if err != nil {
			return nil, fmt.Errorf("the mirror's directory %s is not an OCI image layout: %w", at.path, err)
		}
		return &registryItem{s, layout}, nil
	}
	address, err := url.Parse(at.address)
	if err != nil {
		return nil, errors.New("the address of its registry is not a valid URL")
	}
	repository, err := orasremote.NewRepository(address.Host + strings.TrimSuffix(address.Path, "/"))
	if err != nil {
		return nil, err
	}
	type key struct{ registry string }
	repository.Client, _ = shared(ctx, s, key{address.Host}, func() (*auth.Client, error) {
		return &auth.Client{Client: s.client(nil), Cache: auth.NewCache(), Credential: s.registryCredential}, nil
	})
	repository.PlainHTTP = address.Scheme == "http" || address.Scheme == "oci" && (isPlainHTTP || s.isPlainLoopback(ctx, address))
	return &registryItem{s, repository}, ctx.Err()
}

// isPlainLoopback reports whether a registry on this machine does without TLS, which Docker also allows there.
func (s *Store) isPlainLoopback(ctx context.Context, address *url.URL) bool {
	if host := address.Hostname(); host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return false
	}
	_, err := s.fetch(ctx, location{address: "http://" + address.Host + "/v2/"}, nil)
	_, isRefused := errors.AsType[*refusedError](err)
	return err == nil || isRefused || errors.Is(err, ErrNotFound)
}

// resolve needs no exchange for what can only be a tag or a digest.
func (r *registryItem) resolve(ctx context.Context, wanted string) (string, error) {
	if !isRange(wanted) {
		return wanted, nil
	}
	versions, err := r.versions(ctx)
	if err != nil {
		return "", err
	}
	if version, ok := pickTag(versions, wanted); ok {
		return version, nil
	}
	return "", noSuchVersion(versions, wanted)
}

// versions lists the tags. A tag cannot have a plus, so Helm writes an underscore for it.
func (r *registryItem) versions(ctx context.Context) (versions []string, err error) {
	const mostTags = 200_000
	err = r.target.Tags(ctx, "", func(tags []string) error {
		for _, tag := range tags {
			if version := strings.ReplaceAll(tag, "_", "+"); isExact(version) {
				tag = version
			}
			versions = append(versions, tag)
		}
		if len(versions) > mostTags {
			return fmt.Errorf("it has more than the limit of %d tags", mostTags)
		}
		return nil
	})
	return versions, r.explain(err)
}

// manifest gives the layers of a version, and the digest of its manifest.
func (r *registryItem) manifest(ctx context.Context, version string) (layers []ocispec.Descriptor, digest string, err error) {
	descriptor, data, err := oras.FetchBytes(ctx, r.target, strings.ReplaceAll(version, "+", "_"), oras.DefaultFetchBytesOptions)
	if errors.Is(err, errdef.ErrNotFound) || errors.Is(err, errdef.ErrInvalidReference) {
		versions, _ := r.versions(ctx) // They are only for a suggestion.
		return nil, "", noSuchVersion(versions, version)
	} else if err != nil {
		return nil, "", r.explain(err)
	}
	var manifest ocispec.Manifest
	if json.Unmarshal(data, &manifest) != nil || len(manifest.Layers) == 0 {
		return nil, "", errors.New("what the registry sent is not the manifest of an artifact with files")
	}
	return manifest.Layers, descriptor.Digest.String(), nil
}

// layer checks what it gets against the layer's digest.
func (r *registryItem) layer(ctx context.Context, layer ocispec.Descriptor) ([]byte, error) {
	if layer.Size > mostBytes {
		return nil, errTooLarge
	}
	data, err := content.FetchAll(ctx, r.target, layer)
	return data, r.explain(err)
}

func (r *registryItem) archive(ctx context.Context, version string) ([]byte, error) {
	layers, _, err := r.manifest(ctx, version)
	if err != nil {
		return nil, err
	}
	return r.layer(ctx, layers[max(slices.IndexFunc(layers, func(l ocispec.Descriptor) bool { return l.MediaType == chartLayer }), 0)])
}

func (r *registryItem) explain(err error) error {
	status := 0
	if response, ok := errors.AsType[*errcode.ErrorResponse](err); ok {
		status = response.StatusCode
	}
	switch {
	case status == http.StatusNotFound:
		return notFound("its registry has nothing of that name")
	case status == http.StatusUnauthorized || status == http.StatusForbidden || errors.Is(err, auth.ErrBasicCredentialNotFound):
		return r.store.withAdvice(fmt.Errorf("it is private or does not exist: %w", err), "helm registry login or docker login")
	}
	return err
}
