package gather

import (
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/internal/input/deploy"
	"github.com/kubelore/kubelore/internal/input/helm"
)

// claimChartFiles takes charts' own files out of the walk. Whatever else lies in their directories is still checked.
func (g *gathering) claimChartFiles(result *deploy.Result) {
	libraries := map[string]bool{}
	for _, it := range g.items {
		if it.open() && filepath.Base(it.Path) == helm.ChartFile && g.isLibrary(it) || it.chosen && g.isLibrary(it) {
			it.Skipped, libraries[filepath.Dir(it.Real)] = "a library chart, which renders nothing", true
		}
	}
	if len(libraries)+len(result.Charts) == 0 {
		return
	}
	for _, it := range g.items {
		for path, dir := it.Real, filepath.Dir(it.Real); it.open() && dir != path; path, dir = dir, filepath.Dir(dir) {
			if wasRendered, isChart := result.Charts[dir]; (isChart || libraries[dir]) && !result.Homes[it.Real] {
				it.Skipped = g.whySkipped(it, filepath.Base(path), wasRendered || libraries[dir])
			}
		}
	}
}

// whySkipped is the reason not to check a file that lies under an entry of a chart's directory, or "".
func (g *gathering) whySkipped(it *item, entry string, wasRendered bool) string {
	switch {
	case entry == "charts" || entry == "files" || entry == "ci":
		return "part of a chart"
	case entry != "templates" && entry != "crds":
		return ""
	case wasRendered:
		return "the chart renders nothing from it with these values"
	}
	if file, err := g.files.Read(it.Real); err != nil || strings.Contains(string(file.Data), "{{") {
		return "a template of a chart that was not rendered"
	}
	return ""
}

func (g *gathering) isLibrary(it *item) bool {
	if filepath.Base(it.Path) != helm.ChartFile {
		return false
	}
	file, err := g.files.Read(it.Real)
	return err == nil && file.Root().Get("type").Str() == "library"
}
