// Package helm renders a chart with Helm's engine, once for each set of target releases that it tells apart,
// and traces what comes out to the template or the values that wrote it.
package helm

import (
	"bytes"
	"context"
	"slices"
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
	Defaults        []Values  // if there are any, they replace the chart's values.yaml; the weakest first
	Set             []Parameter
	APIs            []string // what the cluster serves besides Kubernetes' own APIs, spelt as Options.APIs spells them
	Version         string   // replaces the version in Chart.yaml
	KubeVersion     string   // is what the chart is told in place of the version of each target
	IsUpgrade       bool
	SkipCRDs        bool
	SkipTests       bool
	SkipSchema      bool // the values are not validated against values.schema.json
	OnlyRendered    bool // something else than Helm applies the output

	Incomplete bool // some of the values are not known
}

// Values are a file, or a map in another document.
type Values struct {
	File     string // a path
	InChart  string // or the slash-separated name of a file in the chart, which may be an archive
	Optional bool   // the file may be missing

	// Node is the map, and Of the document that has it. For a file they say where it is named, and may be nil.
	Of   *object.Object
	Node *tree.Node
}

// Parameter is one value, with the node that gave it if there is one.
type Parameter struct {
	Key, Value string // as for --set; without a Key, the Value is a whole argument
	IsString   bool   // as for --set-string
	IsLiteral  bool   // as for --set-literal
	IsJSON     bool   // as for --set-json
	File       string // as for --set-file: the path of a file whose text is the value
	InChart    string // the same, for the slash-separated name of a file in the chart
	Of         *object.Object
	Node       *tree.Node

	// Overriders is how many of the request's Values, counted from the strongest, are merged over it. For Helm's flags none is.
	Overriders int
}

// Literal keeps Helm from splitting a value at its commas. A list in braces stays one.
func Literal(value string) string {
	if strings.HasPrefix(value, "{") && strings.HasSuffix(value, "}") {
		return value
	}
	return strings.ReplaceAll(strings.ReplaceAll(value, `\,`, ","), ",", `\,`)
}

// Render renders a chart. An object that comes out the same for several releases is given once.
// The objects are in the order of helm template: the files of crds/, the templates by kind, and then the hooks.
func Render(ctx context.Context, request Request, options Options) object.Output {
	defer muteHelmLog()()
	request.Chart = options.Files.Path(request.Chart)
	r := &renderer{Request: request, options: options}
	metadata, isLoaded := options.Metadata(request.Chart)
	described := &object.Chart{Path: request.Chart, Name: metadata.Name, Version: metadata.Version}
	output := r.render(ctx, described)
	output.Faults = append(output.Faults, r.overlooked...)
	if r.By != nil {
		described.NamedFiles = r.valuesFiles
	}
	if isLoaded {
		output.Charts = []*object.Chart{described}
	}
	slices.Sort(r.read)
	output.Read = slices.Compact(r.read)
	output.Failures = append(r.gaps, output.Failures...)
	for i := range output.Failures {
		output.Failures[i].Origin = r.home().File
	}
	return output
}

// Metadata is what a chart's Chart.yaml says of it.
type Metadata struct {
	Name, Version, AppVersion string
	IsLibrary                 bool
}

// Metadata describes the chart at a path, which is loaded only once for this and for Render.
// It returns false for a chart that cannot be loaded. Render says why.
func (o Options) Metadata(chart string) (Metadata, bool) {
	defer muteHelmLog()()
	c := o.load(chart)
	if c.err != nil {
		return Metadata{}, false
	}
	m := c.chart.Metadata
	return Metadata{Name: m.Name, Version: m.Version, AppVersion: m.AppVersion, IsLibrary: m.Type == libraryType}, true
}

// Mentions reports whether any file of a chart or of its subcharts has a word.
// It also returns true if a part of the chart cannot be read, since that part might.
func (o Options) Mentions(ctx context.Context, chart, word string) bool {
	defer muteHelmLog()()
	r := &renderer{Request: Request{Chart: o.Files.Path(chart)}, options: o}
	if _, failure := r.assemble(ctx); failure != nil || len(r.gaps) > 0 {
		return true
	}
	for _, p := range r.parts {
		for _, file := range p.chart.Raw {
			if bytes.Contains(file.Data, []byte(word)) {
				return true
			}
		}
	}
	return false
}

// ChartFile is the name of the file that makes a directory a chart.
const ChartFile = "Chart.yaml"

// ValuesFile is the name of the file that has a chart's default values.
const ValuesFile = "values.yaml"

const (
	schemaFile  = "values.schema.json"
	libraryType = "library"
)

// IsArchive reports whether a path is named as a packaged chart is.
func IsArchive(path string) bool { return strings.HasSuffix(path, ".tgz") }

// IsOwn reports whether an entry of a chart's directory goes into its rendering.
func IsOwn(name string) bool {
	switch name {
	case "templates", "crds", "charts", "files", ChartFile, "Chart.lock", "requirements.yaml", ValuesFile, schemaFile:
		return true
	}
	return false
}
