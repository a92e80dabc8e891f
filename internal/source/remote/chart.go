package remote

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/loader/archive"
	"sigs.k8s.io/yaml"
)

// chartSource is a place that has the versions of one chart.
type chartSource interface {
	// resolve gives the version or the tag that a version, a range or a tag stands for.
	resolve(ctx context.Context, wanted string) (string, error)
	archive(ctx context.Context, version string) ([]byte, error)
}

// Chart gives the path of a chart's archive in the cache.
func (s *Store) Chart(ctx context.Context, c Chart) (archivePath string, err error) {
	return s.get(ctx, request{
		kind: KindChart, address: c.address(), version: c.Version, isFixed: isExact(c.Version) || isDigest(c.reference()),
		cached:   func() (entry, bool) { return s.cachedChart(c) },
		download: func(ctx context.Context) (entry, error) { return s.downloadChart(ctx, c) },
	})
}

// reference is the version, or only its digest if it is written as VERSION@DIGEST.
func (c Chart) reference() string { return c.Version[strings.LastIndex(c.Version, "@")+1:] }

func (s *Store) chartDir(c Chart) string {
	return filepath.Join(s.Dir, chartsFolder, keyOf(c.address()))
}

func (s *Store) cachedChart(c Chart) (entry, bool) {
	choose, versions := pick, namesIn(s.chartDir(c), ".tgz")
	if strings.HasPrefix(c.Repository, "oci://") {
		choose = pickTag
	}
	// An older version must not take the place of a damaged one.
	version, isKnown := choose(versions, c.reference())
	found, isWhole := readCached(fileFor(s.chartDir(c), version, ".tgz"))
	if isWhole && !isDigest(version) && version != c.Version {
		found.resolved = version
	}
	formerKey := keyOf(fmt.Sprintf("%q %q %q", strings.TrimSuffix(c.Repository, "/"), c.Name, c.Version))
	former, hasFormer := readCached(filepath.Join(s.Dir, formerChartsFolder, formerKey+".tgz"))
	if newest, _ := pick([]string{version, former.resolved}, c.Version); hasFormer && (!isKnown || newest != version && isRange(c.Version)) {
		return former, true
	}
	return found, isKnown && isWhole
}

// readCached gives an archive with the version of its chart, unless it is missing or damaged.
func readCached(path string) (entry, bool) {
	data, err := os.ReadFile(path)
	if err != nil {
		return entry{}, false
	}
	version, err := versionOfArchive(data)
	return entry{path: path, resolved: version}, err == nil
}

// versionOfArchive fails for anything but a whole archive of a chart.
func versionOfArchive(data []byte) (string, error) {
	all, err := archive.LoadArchiveFiles(bytes.NewReader(data))
	if err != nil {
		return "", err
	}
	// Helm stops reading before the checksum, so it would not notice that bytes have changed.
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		unzipped.Multistream(false)
		_, err = io.Copy(io.Discard, io.LimitReader(unzipped, 2*archive.MaxDecompressedChartSize))
	}
	if err != nil {
		return "", err
	}
	var metadata struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	}
	i := slices.IndexFunc(all, func(file *archive.BufferedFile) bool { return file.Name == "Chart.yaml" })
	if i < 0 || yaml.Unmarshal(all[i].Data, &metadata) != nil || metadata.Name == "" || metadata.Version == "" {
		return "", errors.New("it has no Chart.yaml with a name and a version")
	}
	return metadata.Version, nil
}

func (s *Store) downloadChart(ctx context.Context, c Chart) (entry, error) {
	source, err := s.chartSource(ctx, c)
	if err != nil {
		return entry{}, err
	}
	version, err := source.resolve(ctx, c.reference())
	if err != nil {
		return entry{}, err
	}
	path := fileFor(s.chartDir(c), version, ".tgz")
	if _, isWhole := readCached(path); isWhole && isExact(version) {
		return entry{path: path, resolved: version}, nil
	}
	type key struct{ archive string }
	return shared(ctx, s, key{path}, func() (entry, error) {
		data, err := source.archive(ctx, version)
		if err != nil {
			return entry{}, err
		}
		inChart, err := versionOfArchive(data)
		if err != nil {
			return entry{}, fmt.Errorf("what the server sent is not a chart: %w", err)
		}
		if isExact(version) {
			inChart = version
		}
		return entry{path: path, resolved: inChart, bytes: int64(len(data))}, writeFile(ctx, path, data)
	})
}

// chartSource finds where a chart is got from. A mirror may be of another kind than what it stands in for.
func (s *Store) chartSource(ctx context.Context, c Chart) (chartSource, error) {
	at, isInRegistry := s.locate(c.address()), strings.HasPrefix(c.Repository, "oci://")
	switch {
	case strings.HasPrefix(at.address, "oci://") || isLayout(at.path):
		return s.openRegistry(ctx, at, c.PlainHTTP)
	case !isInRegistry:
		return s.openRepository(ctx, c)
	}
	// A registry has been replaced by an address over HTTP, which may be that of a registry or of a chart repository.
	source, err := s.openRepository(ctx, c)
	if _, lacksIndex := errors.AsType[*noIndexError](err); lacksIndex && at.path == "" {
		return s.openRegistry(ctx, at, false)
	}
	return source, err
}
