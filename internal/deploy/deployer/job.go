package deployer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/source/remote"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Job is one call of a deployer. Its methods skip the work that cannot bear on what the user asked about,
// so a deployer need not know what that is.
type Job struct {
	*object.Object              // that asks for the rendering; for a file, its first document, which may be nil
	File           *object.File // for a deployer that starts from a file

	Run      *Run
	Known    *Known
	Checkout *Checkout

	// IsWanted says whether a rendering that reads some paths is worth making. A download has no path.
	IsWanted func(paths ...string) bool
	// IsReported says that the object is in focus, so that the findings of all that it deploys are reported.
	IsReported bool

	// The job fills in the rest.
	Uses       []*object.Object // that it found among the known objects
	IsDeferred bool             // some of it was not wanted, so its renderings are to be thrown away
	Charts     []string         // the paths of the charts that it rendered

	// Claimed has the files and directories that only this deployer gives a meaning to. Nothing in them is rendered by itself.
	Claimed []string
	// Skipped has the files that the deployer is told to leave out.
	Skipped []string
}

// Files is the file system of the run.
func (j *Job) Files() *object.Loader { return j.Run.Files }

// Find returns a known object, or nil.
func (j *Job) Find(r Reference) *object.Object { return j.Use(j.Known.Find(r)) }

// Use notes that the rendering depends on an object, which may be nil, and returns the object.
func (j *Job) Use(o *object.Object) *object.Object {
	if o != nil {
		j.Uses = append(j.Uses, o)
	}
	return o
}

// Wants reports whether to go on with a rendering that reads some paths. If not, the job is deferred.
func (j *Job) Wants(paths ...string) bool {
	j.IsDeferred = j.IsDeferred || !j.IsWanted(paths...)
	return !j.IsDeferred
}

// Build builds a kustomization. The build may also read the other paths.
func (j *Job) Build(ctx context.Context, request kustomize.Request, others ...string) object.Output {
	if !j.Wants(append(others, request.Dir)...) {
		return object.Output{}
	}
	return j.Run.Build(ctx, request, j.IsReported)
}

// WithMetadata opens a request's Version that is only build metadata, to be appended to the chart's own version.
const WithMetadata = "+"

// RenderChart renders a chart for a cluster that has the known CRDs.
func (j *Job) RenderChart(ctx context.Context, request helm.Request) object.Output {
	if !j.Wants(append(valuesPaths(request), request.Chart)...) {
		return object.Output{}
	}
	j.Charts = append(j.Charts, request.Chart)
	if strings.HasPrefix(request.Version, WithMetadata) {
		metadata, _ := j.Run.Helm.Metadata(request.Chart) // If the chart cannot be loaded, its rendering says why.
		version, _, _ := strings.Cut(metadata.Version, WithMetadata)
		request.Version = version + request.Version
	}
	request.APIs = slices.Clone(request.APIs)
	for _, group := range j.Known.Groups() {
		if j.Run.MayAskFor(ctx, request.Chart, group) {
			request.APIs = append(request.APIs, j.Known.apisOf(group)...)
		}
	}
	output := j.Run.RenderChart(ctx, request)
	if apis := j.assumedAPIs(ctx, request, output); apis != nil {
		request.APIs = append(request.APIs, apis...)
		return j.Run.RenderChart(ctx, request)
	}
	return output
}

// assumedAPIs is for a chart that asked for the API versions of a group, was told of none, and fell back on an obsolete
// one. Something that is not seen here must install that group, so it is taken to be its operator's newest release.
func (j *Job) assumedAPIs(ctx context.Context, request helm.Request, output object.Output) (apis []string) {
	for _, o := range output.Objects {
		group := o.Group()
		isTold := func(api string) bool { return strings.HasPrefix(api, group+"/") }
		if j.Run.CurrentAPIs == nil || !strings.Contains(group, ".") || slices.ContainsFunc(request.APIs, isTold) || !j.Run.MayAskFor(ctx, request.Chart, group) {
			continue
		}
		current := Once(j.Run, "current APIs "+group, func() []string { return j.Run.CurrentAPIs(group) })
		if !slices.Contains(current, o.APIVersion+"/"+o.Kind) && !slices.ContainsFunc(apis, isTold) {
			apis = append(apis, current...)
		}
	}
	return apis
}

// MayAskFor reports whether a chart may ask whether the cluster serves a group.
func (r *Run) MayAskFor(ctx context.Context, chart, group string) bool {
	mentions := func(word string) bool {
		return Once(r, "mentions "+chart+" "+word, func() bool { return r.Helm.Mentions(ctx, chart, word) })
	}
	return mentions("APIVersions") && mentions(group)
}

// RenderRemoteChart finds a chart in the cache, or downloads it, and renders it. The place is where its version is written.
func (j *Job) RenderRemoteChart(ctx context.Context, chart remote.Chart, place object.Place, request helm.Request) object.Output {
	paths := valuesPaths(request)
	if !j.Wants(append(paths, RemoteChart)...) {
		return object.Output{}
	}
	var failure *object.Failure
	request.Chart, failure = j.Run.Helm.Find(ctx, chart, place)
	if failure != nil {
		return failure.Output().Plus(object.Output{Read: valuesFiles(request)})
	}
	request.InCache = true
	return j.RenderChart(ctx, request)
}

// RemoteChart stands among the paths of IsWanted for a chart that has yet to be looked up.
const RemoteChart = "remote chart"

func valuesFiles(request helm.Request) (paths []string) {
	for _, values := range request.Values {
		if values.File != "" {
			paths = append(paths, values.File)
		}
	}
	return paths
}

func valuesPaths(request helm.Request) []string {
	paths := valuesFiles(request)
	for _, values := range request.Values {
		if values.Of != nil && values.Of.Home.Path != request.By.Home.Path {
			paths = append(paths, values.Of.Home.Path)
		}
	}
	return paths
}

// ErrNoFile is in the chain of the failure for a file that does not exist.
var ErrNoFile = errors.New("does not exist")

// ReadFile reads a file that is named at a place.
func (j *Job) ReadFile(path string, place object.Place) (*object.File, *object.Failure) {
	file, err := j.Files().Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s %w%s", j.Files().Name(j.Files().Path(path)), ErrNoFile, j.Checkout.siblingHint(path))
	}
	if err != nil {
		return nil, object.Failed(place, err)
	}
	if file.IsEncrypted() {
		return nil, object.CannotKnow(place, "%s is encrypted with git-crypt", file.Name)
	}
	return file, nil
}

// Download reads a file that is served over HTTP, and named at a place.
func (j *Job) Download(ctx context.Context, url string, place object.Place) (*object.File, *object.Failure) {
	if !j.Wants() {
		return nil, object.CannotKnow(place, "it was not asked for")
	}
	name := kustomize.RemoteName(url, "")
	cached, err := j.Run.Helm.Remote.File(ctx, url)
	if err != nil {
		return nil, helm.DownloadFailure(place, name, err)
	}
	return j.ReadFile(j.Files().Mount(cached, name), place)
}

// NamespaceFault checks a namespace that objects are put in without its being written into them.
func (j *Job) NamespaceFault(n *tree.Node) object.Output {
	if name := n.Str(); name == "" || name == "*" || strings.Contains(name, "{") || len(validation.IsDNS1123Label(name)) == 0 {
		return object.Output{}
	}
	return object.Output{Faults: []object.Fault{{
		Place: j.At(n), Rule: finding.RuleInvalidName, Of: j.Object,
		Message: fmt.Sprintf("%s is %q, which cannot be the name of a namespace", n.PathFrom(j.Root()).Name(), n.Text),
		Help:    "Use at most 63 lower-case letters, digits and dashes, with a letter or digit at each end.",
	}}}
}
