package helm

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// message is the part of helm's complaint that is the same for every release, on one line and without any value.
func (h *runner) message(stderr, version string) string {
	if _, after, ok := strings.Cut(stderr, "Error: "); ok {
		stderr = after
	}
	stderr, _, _ = strings.Cut(stderr, "Use --debug")
	filter := secret.NewFilter(strings.NewReplacer("Kubernetes v"+version, "this release", h.dir, h.chart).Replace(stderr))
	filter.Public(h.chart)
	for _, argument := range h.options.Set {
		filter.Set(argument)
	}
	for _, path := range h.options.Values {
		filter.Public(path)
		if data, ok := readAgain(path); ok {
			filter.Values(data)
		} else {
			filter.Unseen()
		}
	}
	err := eachFile(h.chart, h.options.Fence, func(relative string, file io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(file, tree.MaxDocumentBytes))
		showFile(filter, relative, data)
		return err
	})
	if err != nil {
		filter.Unseen()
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
