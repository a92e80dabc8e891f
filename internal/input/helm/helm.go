// Package helm renders a chart with the user's helm program, once for each target release.
package helm

import (
	"bytes"
	"cmp"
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
	"github.com/kubelore/kubelore/internal/input"
)

// Options say how charts are rendered.
type Options struct {
	Values, Set []string // as for helm
	Targets     finding.Releases

	// APIs lists what a release serves, each as group/version and as group/version/Kind.
	APIs func(finding.Release) []string
}

// rendering is what one run of helm gave.
type rendering struct {
	release   finding.Release
	documents []document
	failure   string
}

// Render renders a chart's directory or archive. An object that comes out the same for several releases is one
// input. A chart that helm refuses gives an input that says so; an error means that helm could not be run.
func Render(ctx context.Context, chart string, options Options) ([]input.Stream, error) {
	program, err := exec.LookPath("helm")
	if err != nil {
		return nil, fmt.Errorf("%s is a Helm chart, and rendering it needs the helm program, which is not on PATH; install Helm, or check manifests that are already rendered", chart)
	}
	h := runner{program: program, chart: chart, options: options}
	h.dir, err = filepath.Abs(chart) // So it is never taken for a flag, or for a chart of a repository.
	if err != nil {
		return nil, err
	}
	h.asked = unservedQuestions(h.dir, options)
	if len(h.asked) > 0 {
		scratch, err := safefile.Scratch("chart")
		if err != nil {
			return nil, err
		}
		defer safefile.Remove(scratch)
		if err := copyRewording(h.dir, scratch, h.asked); err != nil {
			return nil, err
		}
		h.dir = scratch
	}
	releases := slices.Collect(options.Targets.All())
	renderings := make([]rendering, len(releases))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, release := range releases {
		group.Go(func() (err error) {
			renderings[i], err = h.run(groupCtx, release)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	variants := distinct(renderings, nil)
	// Random names and passwords make every run differ. A second run for one release shows which lines those are.
	if i := slices.IndexFunc(renderings, func(r rendering) bool { return r.failure == "" }); i >= 0 && len(variants) > len(renderings[i].documents) {
		again, err := h.run(ctx, renderings[i].release)
		if err != nil {
			return nil, err
		}
		variants = distinct(renderings, randomLines(renderings[i].documents, again.documents))
	}
	streams := failures(chart, renderings)
	templates := map[string]*template{}
	for _, v := range variants {
		if templates[v.source] == nil {
			templates[v.source] = &template{path: templatePath(chart, v.source)}
		}
		streams = append(streams, templates[v.source].stream(v))
	}
	return streams, nil
}

// runner runs helm on one chart.
type runner struct {
	program    string
	chart, dir string   // as it was given, and what helm is given
	asked      []string // the API versions that dir asks for under another name
	options    Options
}

func (h *runner) run(ctx context.Context, release finding.Release) (rendering, error) {
	apis := h.options.APIs(release)
	for _, name := range h.asked {
		if slices.Contains(apis, name) {
			apis = append(apis, name+servedSuffix)
		}
	}
	version := release.String() + ".0"
	args := []string{"template", "release-name", h.dir, "--namespace=default", "--include-crds", "--kube-version=" + version}
	// Windows limits a command line to 32,767 characters, so the names share one flag.
	args = append(args, "--api-versions="+strings.Join(apis, ","))
	for _, file := range h.options.Values {
		args = append(args, "--values="+file)
	}
	for _, pair := range h.options.Set {
		args = append(args, "--set="+pair)
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, h.program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		return rendering{release: release, failure: cmp.Or(h.message(stderr.String(), version), exit.Error())}, nil
	} else if err != nil {
		return rendering{}, fmt.Errorf("running helm on %s: %w", h.chart, err)
	}
	return rendering{release: release, documents: documents(stdout.Bytes())}, nil
}

// failures makes one input for each distinct refusal.
func failures(chart string, renderings []rendering) []input.Stream {
	name := filepath.Join(chart, "Chart.yaml")
	if IsArchive(chart) {
		name = chart
	}
	var streams []input.Stream
	byMessage := map[string]*input.Rendering{}
	for _, r := range renderings {
		if r.failure == "" {
			continue
		}
		if byMessage[r.failure] == nil {
			failure := input.Failure(name, errors.New("helm: "+r.failure))
			streams, byMessage[r.failure] = append(streams, failure), failure.Rendered
		}
		byMessage[r.failure].Releases |= r.release.Set()
	}
	return streams
}

// IsArchive reports whether a path is named as a packaged chart is.
func IsArchive(path string) bool { return strings.HasSuffix(path, ".tgz") }

// templatePath turns what helm calls a template, which starts with the chart's name, into a path.
func templatePath(chart, source string) string {
	_, rest, _ := strings.Cut(source, "/")
	return filepath.Join(chart, filepath.FromSlash(rest))
}
