// Package helm renders a chart with the user's helm program, once for each set of target releases that it tells apart,
// and traces what comes out to the template or the values that wrote it.
package helm

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Options hold for all the charts of a run.
type Options struct {
	Files    *rendered.Files
	Targets  finding.Releases
	Versions map[finding.Release]string // of the targets that were named with a patch or a vendor's suffix

	// APIs lists what a release serves, each as group/version and as group/version/Kind.
	APIs func(finding.Release) []string

	FetchRemote bool   // download charts, and let a values schema refer to one on the network
	Cache       string // the directory of downloaded charts, or ""
}

// Request is one release of a chart.
type Request struct {
	Chart string // a directory or an archive, as the user would name it

	// By is the object that asks for the release, or nil. It is the home of what a chart from the cache renders.
	By      *rendered.Object
	InCache bool

	Name, Namespace Parameter // with helm's own defaults
	Values          []Values  // the weakest first
	Set             []Parameter
	SkipCRDs        bool
	OnlyRendered    bool // something else than Helm applies the output

	Incomplete bool // some of the values are not known
}

// Values are a file, or a map in another document.
type Values struct {
	File string
	Of   *rendered.Object
	Node *tree.Node
}

// Parameter is one value, with the node that gave it if there is one.
type Parameter struct {
	Key, Value string // as for --set
	IsString   bool
	Of         *rendered.Object
	Node       *tree.Node
}

// argument is for --set. A parameter without a key is a whole argument already.
func (p Parameter) argument() string { return strings.TrimPrefix(p.Key+"="+p.Value, "=") }

// Literal keeps helm from splitting a value at its commas. A list in braces stays one.
func Literal(value string) string {
	if strings.HasPrefix(value, "{") && strings.HasSuffix(value, "}") {
		return value
	}
	return strings.ReplaceAll(strings.ReplaceAll(value, `\,`, ","), ",", `\,`)
}

// ErrNoHelm is in the chain of the failure of every chart, where the program is missing.
var ErrNoHelm = errors.New("rendering it needs the helm program, which is not on PATH")

// Render renders a chart. An object that comes out the same for several releases is given once.
func Render(ctx context.Context, request Request, options Options) *rendered.Result {
	h := &runner{Request: request, options: options, templates: map[string]*template{}}
	result := h.render(ctx)
	result.Read = append(result.Read, h.read...)
	for i := range result.Failures {
		result.Failures[i].Origin = h.home().File
	}
	return result
}

// runner runs helm on one chart.
type runner struct {
	Request
	options Options

	program    string
	parts      []part   // the chart, and the dependencies that are not in it
	dir        string   // what helm is given
	arguments  []string // those that are the same for every release
	asked      []string // the API versions that dir asks for under another name
	ownAPIs    []string // of the chart's CRDs
	read       []string
	questions  questions
	conditions []string // the lines of templates that ask what a cluster serves
	ownBytes   int      // about the size of all its files
	layers     []Values // those that can be traced to, the strongest first
	templates  map[string]*template
}

// home is where a fault of the whole chart is reported.
func (h *runner) home() rendered.Place {
	switch {
	case h.InCache:
		return h.By.Home
	case IsArchive(h.Chart):
		return rendered.Start(h.Chart)
	}
	return rendered.Start(filepath.Join(h.Chart, ChartFile))
}

func (h *runner) render(ctx context.Context) *rendered.Result {
	failure := h.gatherParts(ctx, part{from: h.Chart, inCache: h.InCache}, 0)
	err := h.survey(ctx)
	switch {
	case failure != nil:
		return failure
	case errors.Is(err, errRemoteSchema):
		return rendered.Impossible(h.home(), "--fetch-remote", "%w", err)
	case err != nil:
		return rendered.Failed(h.home(), err)
	}
	h.program, err = exec.LookPath("helm")
	if err != nil {
		return rendered.Impossible(h.home(), "", "%w", ErrNoHelm)
	}
	scratch, err := safefile.Scratch("chart")
	if err != nil {
		return rendered.Failed(h.home(), err)
	}
	defer safefile.Remove(scratch)
	if err := h.prepare(scratch); err != nil {
		return rendered.Failed(h.home(), err)
	}
	renderings, variants, err := h.runAll(ctx)
	if err != nil {
		return rendered.Failed(h.home(), fmt.Errorf("running helm on %s: %w", h.Chart, err))
	}
	result := &rendered.Result{Failures: h.failures(renderings)}
	for _, v := range variants {
		result.Objects = append(result.Objects, h.object(v))
	}
	if len(variants) > 0 && !h.OnlyRendered {
		result.Faults = append(h.earlyResources(result.Objects), h.largeRecord(renderings[len(renderings)-1].documents)...)
	}
	return result
}

// rendering is what one run of helm gave.
type rendering struct {
	releases  finding.Releases
	documents []document
	failure   string
}

func (h *runner) runAll(ctx context.Context) ([]rendering, []variant, error) {
	classes := h.alike()
	renderings := make([]rendering, len(classes))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, class := range classes {
		group.Go(func() (err error) {
			renderings[i], err = h.run(groupCtx, class)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	variants := distinct(renderings, nil)
	// Random names and passwords make every run differ. A second run for one release shows which lines those are.
	i := slices.IndexFunc(renderings, func(r rendering) bool { return r.failure == "" })
	if i < 0 || len(variants) <= len(renderings[i].documents) {
		return renderings, variants, nil
	}
	again, err := h.run(ctx, renderings[i].releases)
	return renderings, distinct(renderings, randomLines(renderings[i].documents, again.documents)), err
}

// ChartFile is the name of the file that makes a directory a chart.
const ChartFile = "Chart.yaml"

// IsArchive reports whether a path is named as a packaged chart is.
func IsArchive(path string) bool { return strings.HasSuffix(path, ".tgz") }
