package helm

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/secret"
)

// complaint is the part of what helm said that is the same for every release.
func (h *runner) complaint(stderr, version string) string {
	if _, after, ok := strings.Cut(stderr, "Error: "); ok {
		stderr = after
	}
	stderr, _, _ = strings.Cut(stderr, "Use --debug")
	return strings.NewReplacer("Kubernetes v"+strings.TrimPrefix(version, "v"), "this release", h.dir, h.Chart).Replace(stderr)
}

// message is a complaint on one line, and without any value.
func (h *runner) message(complaint string) string {
	filter := secret.NewFilter(complaint)
	filter.Public(h.Chart + " " + h.Name.Value)
	for _, p := range h.Set {
		filter.Set(p.argument())
	}
	for _, values := range h.Values {
		filter.Public(values.File)
		if values.File == "" {
			filter.Values(values.Node.JSON())
		} else if data, ok := readAgain(values.File); ok {
			filter.Values(data)
		} else {
			filter.Unseen()
		}
	}
	for _, p := range h.parts {
		err := eachFile(p.from, h.fenceOf(p), func(relative string, file io.Reader) error {
			data, err := readLimited(file)
			showFile(filter, relative, data)
			return err
		})
		if err != nil {
			filter.Unseen()
		}
	}
	return strings.Join(strings.Fields(filter.String()), " ")
}

// readAgain fails for a pipe, which helm has emptied.
func readAgain(path string) ([]byte, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	data, err := os.ReadFile(path)
	return data, err == nil
}

// showFile tells the filter of one file of a chart or of its subcharts.
func showFile(filter *secret.Filter, relative string, data []byte) {
	filter.Public(relative)
	folders, name := strings.Split(filepath.ToSlash(filepath.Dir(relative)), "/"), filepath.Base(relative)
	switch {
	case slices.Contains(folders, "templates"):
		filter.Template(data)
	case name == "values.yaml":
		filter.Values(data)
	case name == "Chart.yaml" || name == "values.schema.json":
		filter.Public(string(data))
	case filepath.Ext(name) != ".md" && !slices.Contains(folders, "crds"): // A template may read it.
		filter.Text(string(data))
	}
}
