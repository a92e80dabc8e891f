package remote

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"

	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
)

// CachedChartNamed gives the path of the newest archive in the cache that has a chart's name and fits a version,
// which may be a range or "". It is for a chart whose repository the user has not named.
func (s *Store) CachedChartNamed(name, version string) (archivePath string, err error) {
	folders, _ := os.ReadDir(filepath.Join(s.Dir, chartsFolder)) // An empty cache has no such directory.
	for _, folder := range folders {
		dir := filepath.Join(s.Dir, chartsFolder, folder.Name())
		found, isKnown := pick(namesIn(dir, ".tgz"), version)
		if !isKnown || metadataOf(fileFor(dir, found, ".tgz")).Name != name {
			continue
		}
		if archivePath != "" {
			return "", errors.New("the cache has charts of that name from several repositories; write REPOSITORY/NAME@VERSION")
		}
		archivePath = fileFor(dir, found, ".tgz")
	}
	if archivePath == "" {
		return "", ErrNotCached
	}
	return archivePath, nil
}

// CachedChartsNamed gives the paths of the archives in the cache that have a chart's name, by their appVersion.
// Of several for one appVersion it takes any. A chart without one is listed by its own version.
func (s *Store) CachedChartsNamed(name string) map[string]string {
	archives := map[string]string{}
	folders, _ := os.ReadDir(filepath.Join(s.Dir, chartsFolder)) // An empty cache has no such directory.
	for _, folder := range folders {
		dir := filepath.Join(s.Dir, chartsFolder, folder.Name())
		for _, version := range namesIn(dir, ".tgz") {
			metadata := metadataOf(fileFor(dir, version, ".tgz"))
			if metadata.Name != name {
				break // A folder holds the versions of one chart.
			}
			archives[cmp.Or(metadata.AppVersion, metadata.Version)] = fileFor(dir, version, ".tgz")
		}
	}
	return archives
}

// metadataOf is empty for an archive that does not load.
func metadataOf(archivePath string) chart.Metadata {
	data, _ := os.ReadFile(archivePath) // What cannot be read does not load either.
	loaded, err := loader.LoadArchive(bytes.NewReader(data))
	if err != nil {
		return chart.Metadata{}
	}
	return *loaded.Metadata
}
