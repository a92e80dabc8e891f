// Package helm renders a chart with Helm's engine, once for each set of target releases that it tells apart,
// and traces what comes out to the template or the values that wrote it.
package helm

import (
	"context"
	"errors"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/source/remote"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Options hold for all the charts of a run.
type Options struct {
	Files    *object.Loader
	Targets  finding.Releases
	Versions map[finding.Release]string // of the targets that were named with a patch or a vendor's suffix

	// APIs lists what a release serves, each as group/version and as group/version/Kind.
	APIs func(finding.Release) []string

	Remote *remote.Store
}

// Request is one Helm release of a chart.
type Request struct {
	Chart string // the path of a directory or an archive

	// By is the object that asks for the Helm release, or nil. It is the home of what a chart from the cache renders.
	By      *object.Object
	InCache bool

	Name, Namespace Parameter // with Helm's own defaults
	Values          []Values  // the weakest first
	Set             []Parameter
	APIs            []string // what the cluster serves besides Kubernetes' own APIs, spelt as Options.APIs spells them
	SkipCRDs        bool
	SkipTests       bool
	OnlyRendered    bool // something else than Helm applies the output

	Incomplete bool // some of the values are not known
}

// Values are a file, or a map in another document.
type Values struct {
	File string // a path
	Of   *object.Object
	Node *tree.Node
}

// Parameter is one value, with the node that gave it if there is one.
type Parameter struct {
	Key, Value string // as for --set
	IsString   bool
	Of         *object.Object
	Node       *tree.Node
}

// Literal keeps Helm from splitting a value at its commas. A list in braces stays one.
func Literal(value string) string {
	if strings.HasPrefix(value, "{") && strings.HasSuffix(value, "}") {
		return value
	}
	return strings.ReplaceAll(strings.ReplaceAll(value, `\,`, ","), ",", `\,`)
}

// Render renders a chart. An object that comes out the same for several releases is given once.
func Render(_ context.Context, request Request, options Options) object.Output {
	return object.Failed(options.Files.Start(request.Chart), errors.ErrUnsupported).Output()
}

// Find gives the path of a chart's archive in the cache, or says at a place why there is none.
func (o Options) Find(ctx context.Context, chart remote.Chart, place object.Place) (string, *object.Failure) {
	path, err := o.Remote.Chart(ctx, chart)
	if err != nil {
		return "", object.Needs(place, object.Download, "the chart %s: %w", chart, err)
	}
	return path, nil
}

// Mentions reports whether any file of a chart or of its subcharts has a word.
func (o Options) Mentions(_ context.Context, _, _ string) bool { return true }

// ChartFile is the name of the file that makes a directory a chart.
const ChartFile = "Chart.yaml"

// IsArchive reports whether a path is named as a packaged chart is.
func IsArchive(path string) bool { return strings.HasSuffix(path, ".tgz") }

// IsOwn reports whether an entry of a chart's directory goes into its rendering.
func IsOwn(name string) bool {
	switch name {
	case "templates", "crds", "charts", "files", ChartFile, "Chart.lock", "requirements.yaml", "values.yaml", "values.schema.json":
		return true
	}
	return false
}
