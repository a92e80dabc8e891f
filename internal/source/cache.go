package source

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/schema/prose"
	"github.com/kubelore/kubelore/openapi"
)

// DefaultMirror is where the official files are. {release} stands for a release like 1.34.
const DefaultMirror = "https://raw.githubusercontent.com/kubernetes/kubernetes" + officialLayout

const officialLayout = "/v{release}.0/api/openapi-spec/swagger.json"

// cacheFormat is part of the cache's path, so that builds that disagree on its contents never read each other's files.
const cacheFormat = "specs-v1"

// Cache is the directory of pulled OpenAPI files, one v1.NN.json.gz a release. That makes it a series too.
type Cache struct{ Dir string }

// UserCache is the cache in $KUBELORE_CACHE_DIR, or in the user's cache directory.
func UserCache() (Cache, error) {
	dir := os.Getenv("KUBELORE_CACHE_DIR")
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return Cache{}, fmt.Errorf("no cache directory (set KUBELORE_CACHE_DIR): %w", err)
		}
		dir = filepath.Join(base, "kubelore")
	}
	return Cache{filepath.Join(dir, cacheFormat)}, nil
}

// CacheDir is the top of the cache, or "" if the user has no directory for one.
func CacheDir() string {
	if cache, err := UserCache(); err == nil {
		return filepath.Dir(cache.Dir)
	}
	return ""
}

// Path is where a release's file is, or would be.
func (c Cache) Path(r finding.Release) string { return filepath.Join(c.Dir, "v"+r.String()+".json.gz") }

// Has reports whether the release has been pulled. The zero Cache has nothing.
func (c Cache) Has(r finding.Release) bool {
	_, err := os.Stat(c.Path(r))
	return c.Dir != "" && err == nil
}

// Wording returns a release's own descriptions, or nil if it has not been pulled.
func (c Cache) Wording(r finding.Release) (prose.Book, error) {
	if !c.Has(r) {
		return nil, nil
	}
	data, err := readFile(c.Path(r))
	if err == nil {
		data, err = gunzip(data)
	}
	var book prose.Book
	if err == nil {
		book, err = prose.ReadBook(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; replace it with kubelore specs pull --force %s", c.Path(r), err, r)
	}
	return book, nil
}

func isGzip(data []byte) bool { return bytes.HasPrefix(data, []byte{0x1f, 0x8b}) }

func gunzip(data []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return readAll("gzip", reader)
}

// Pull downloads a release's file into the cache, which never holds part of one, and returns its size there.
// A mirror is an address with {release} in it, or the root of a copy of the official layout.
func (o *Opener) Pull(ctx context.Context, cache Cache, mirror string, r finding.Release) (int, error) {
	mirror = cmp.Or(mirror, DefaultMirror)
	if !strings.HasPrefix(mirror, "http://") && !strings.HasPrefix(mirror, "https://") {
		return 0, fmt.Errorf("the mirror %q is not an http or https address", mirror)
	}
	if !strings.Contains(mirror, "{release}") {
		mirror = strings.TrimSuffix(mirror, "/") + officialLayout
	}
	address := strings.ReplaceAll(mirror, "{release}", r.String())
	data, err := download(ctx, address, o.note)
	if err != nil {
		return 0, err
	}
	// A proxy's login page must not take the place of a spec.
	if _, err := openapi.Parse(Redacted(address), data); err != nil {
		return 0, err
	}
	if isGzip(data) {
		if data, err = gunzip(data); err != nil {
			return 0, err
		}
	}
	if _, err := prose.ReadBook(data); err != nil {
		return 0, fmt.Errorf("%s: %w", Redacted(address), err)
	}
	return store(ctx, cache.Path(r), data)
}

// store compresses a file into the cache, and returns its size there.
func store(ctx context.Context, path string, data []byte) (int, error) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write(data)
	if err = errors.Join(err, writer.Close(), context.Cause(ctx)); err != nil {
		return 0, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return 0, err
	}
	_, err = safefile.Write(ctx, safefile.File{Path: path, Data: packed.Bytes(), MayReplace: safefile.Always})
	return packed.Len(), err
}
