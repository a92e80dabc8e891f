package deployer

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/object"
)

// Run is what all the jobs of one reading share. It is safe for concurrent use.
type Run struct {
	Files *object.Loader
	Helm  helm.Options

	OutsideRoot bool   // every kustomization may load files from outside its directory
	AsUpgrade   bool   // charts that Helm applies are rendered as upgrades
	Progress    func() // is told of each rendering, possibly of several at a time; it may be nil

	// CurrentAPIs is as in deploy.Options.
	CurrentAPIs func(group string) []string

	Memory    *Memory                // of earlier runs, or nil
	IsInFocus func(path string) bool // it is needed only with a Memory

	results sync.Map // from a key to a function that gives the result
}

// Once calls compute for the first caller with a key, and gives its result to all of them.
func Once[Result any](r *Run, key string, compute func() Result) Result {
	result, known := r.results.Load(key)
	if !known {
		result, _ = r.results.LoadOrStore(key, sync.OnceValue(compute))
	}
	return result.(func() Result)()
}

func (r *Run) renderOnce(key string, render func() object.Output) object.Output {
	return Once(r, key, func() object.Output {
		if r.Progress != nil {
			defer r.Progress()
		}
		return render()
	})
}

// Build builds a kustomization, unless the same build has been made. It is reported if an object in focus has asked for it.
func (r *Run) Build(ctx context.Context, request kustomize.Request, isReported bool) object.Output {
	if request.Files == nil {
		request.Files = r.Files
	}
	if r.OutsideRoot {
		request.OutsideRoot = kustomize.Allowed
	}
	options := kustomize.Options{Remote: r.Helm.Remote, FindChart: r.Helm.Find, RenderChart: r.RenderChart}
	if request.Objects != nil { // They were rendered for this caller alone.
		return kustomize.Build(ctx, request, options)
	}
	build := func() object.Output {
		return r.renderOnce("build "+request.Key(), func() object.Output { return kustomize.Build(ctx, request, options) })
	}
	if r.Memory == nil || isReported {
		return build()
	}
	if output, isKnown := r.Memory.recall(request); isKnown && !slices.ContainsFunc(output.Read, r.IsInFocus) {
		return output
	}
	output := build()
	if ctx.Err() == nil && !slices.ContainsFunc(output.Read, r.IsInFocus) {
		r.Memory.remember(r, request, output)
	}
	return output
}

// RenderChart renders a chart, unless the same rendering has been made.
func (r *Run) RenderChart(ctx context.Context, request helm.Request) object.Output {
	request.IsUpgrade = request.IsUpgrade || r.AsUpgrade && !request.OnlyRendered
	return r.renderOnce("chart "+keyOf(request), func() object.Output { return helm.Render(ctx, request, r.Helm) })
}

// keyOf is equal for requests that give the same objects, traced to the same places.
func keyOf(request helm.Request) string {
	var key strings.Builder
	if request.By != nil {
		fmt.Fprintln(&key, request.By.Home.Position())
	}
	for _, values := range request.Values {
		if values.Node != nil {
			fmt.Fprintf(&key, "%v %s", values.Of.Home.Position(), values.Node.JSON())
		}
		values.Of, values.Node = nil, nil
		fmt.Fprintf(&key, "%#v\n", values)
	}
	for _, p := range append([]helm.Parameter{request.Name, request.Namespace}, request.Set...) {
		p.Of, p.Node = nil, nil
		fmt.Fprintf(&key, "%#v\n", p)
	}
	request.By, request.Values, request.Set, request.Name, request.Namespace = nil, nil, nil, helm.Parameter{}, helm.Parameter{}
	fmt.Fprintf(&key, "%#v", request)
	return key.String()
}
