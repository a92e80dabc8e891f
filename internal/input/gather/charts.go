package gather

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

const chartFile = "Chart.yaml"

func (g *gathering) charts(ctx context.Context) error {
	var charts []*item
	for _, it := range g.items {
		if it.open() && (filepath.Base(it.Path) == chartFile || (it.named && helm.IsArchive(it.Path))) {
			charts = append(charts, it)
		}
	}
	for _, it := range charts {
		isSubchart := slices.ContainsFunc(charts, func(parent *item) bool {
			return !helm.IsArchive(parent.Path) && walk.Within(it.Real, filepath.Join(filepath.Dir(parent.Real), "charts"))
		})
		switch {
		case !g.renders(it, !isSubchart):
			it.named = false // As in a walk, it is then known for Helm's.
		case isLibrary(it.Path):
			it.Skipped = "a library chart, which renders nothing"
			g.claim(it, nil)
		default:
			if err := g.renderChart(ctx, it); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *gathering) renderChart(ctx context.Context, it *item) (err error) {
	chart := it.Path
	if !helm.IsArchive(chart) {
		chart = filepath.Dir(chart)
	}
	it.replace, err = helm.Render(ctx, chart, g.Helm)
	if err != nil {
		return err
	}
	it.role, it.Skipped = rendered, ""
	g.Charts++
	used := map[string]bool{}
	for i := range it.replace {
		stream := &it.replace[i]
		used[walk.RealPath(stream.Name)] = true
		if g.Walker.Exclude.Cover(stream.Name) {
			stream.Skip = "excluded"
		}
	}
	if !helm.IsArchive(chart) {
		g.claim(it, used)
	}
	return nil
}

// claim takes a chart's own files out of the walk. Whatever else lies in its directory is still checked.
func (g *gathering) claim(chart *item, used map[string]bool) {
	dir := filepath.Dir(chart.Real)
	for _, it := range g.items {
		if it == chart || !walk.Within(it.Real, dir) {
			continue
		}
		top, _, _ := strings.Cut(strings.TrimLeft(filepath.ToSlash(it.Real[len(dir):]), "/"), "/")
		switch {
		case used[it.Real]:
			it.role = rendered
		case !it.open() || it.chosen:
		case top == "templates" || top == "crds":
			it.Skipped = "the chart renders nothing from it with these values"
		case top == "charts" || top == "files" || top == "ci":
			it.Skipped = "part of a chart"
		}
	}
}

func isLibrary(path string) bool {
	if helm.IsArchive(path) {
		return false
	}
	data, _ := os.ReadFile(path) // Helm will say what is wrong with it.
	docs, _ := tree.ParseAll(data)
	return len(docs) > 0 && docs[0].Root.Get("type").Str() == "library"
}
