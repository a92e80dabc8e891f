package remote

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"helm.sh/helm/v4/pkg/chart/v2/loader"
)

// CachedChartNamed gives the path of the newest archive in the cache that has a chart's name and fits a version,
// which may be a range or "". It is for a chart whose repository the user has not named.
func (s *Store) CachedChartNamed(name, version string) (archivePath string, err error) {
	folders, _ := os.ReadDir(filepath.Join(s.Dir, chartsFolder)) // An empty cache has no such directory.
	for _, folder := range folders {
		dir := filepath.Join(s.Dir, chartsFolder, folder.Name())
		found, isKnown := pick(namesIn(dir, ".tgz"), version)
		if !isKnown {
			continue
		}
		data, _ := os.ReadFile(fileFor(dir, found, ".tgz")) // What cannot be read does not load either.
		if chart, err := loader.LoadArchive(bytes.NewReader(data)); err != nil || chart.Name() != name {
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
