// Package helm renders a chart with the user's helm program, once for each target release.
package helm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Options say how charts are rendered.
type Options struct {
	Values, Set []string // as for helm
	Targets     finding.Releases
	FetchRemote bool // let a values schema refer to one on the network
	Fence       fence.Fence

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
	if err := options.vet(chart); err != nil {
		return []input.Stream{input.Failure(mainFile(chart), err)}, nil
	}
	h.asked = unservedQuestions(h.dir, options)
	// Behind a fence helm gets a copy, which has no link and no .git for a template to read.
	if len(h.asked) > 0 || options.Fence.Closed() {
		scratch, err := safefile.Scratch("chart")
		if err != nil {
			return nil, err
		}
		defer safefile.Remove(scratch)
		if err := copyRewording(h.dir, scratch, options.Fence, h.asked); err != nil {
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
		args = append(args, "--values="+valuesArgument(file))
	}
	for _, pair := range h.options.Set {
		args = append(args, "--set="+pair)
	}
	limited, stop := context.WithTimeoutCause(ctx, timeLimit, fmt.Errorf("it ran longer than the limit of %s", timeLimit))
	defer stop()
	var stdout, stderr cappedBuffer
	cmd := exec.CommandContext(limited, h.program, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	err := cmd.Run()
	if stdout.overflowed {
		return rendering{release: release, failure: "its output is " + errTooLarge.Error()}, nil
	}
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return rendering{release: release, failure: context.Cause(limited).Error()}, nil
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		return rendering{release: release, failure: cmp.Or(h.message(string(stderr.data), version), exit.Error())}, nil
	} else if err != nil {
		return rendering{}, fmt.Errorf("running helm on %s: %w", h.chart, err)
	}
	return rendering{release: release, documents: documents(stdout.data)}, nil
}

// timeLimit ends a template that loops. The largest public charts take a few seconds.
const timeLimit = 2 * time.Minute

// cappedBuffer holds no more than one document may have.
type cappedBuffer struct {
	data       []byte
	overflowed bool
}

func (b *cappedBuffer) Write(more []byte) (int, error) {
	if len(b.data)+len(more) > tree.MaxDocumentBytes {
		b.overflowed = true
		return 0, errTooLarge
	}
	b.data = append(b.data, more...)
	return len(more), nil
}

// failures makes one input for each distinct refusal.
func failures(chart string, renderings []rendering) []input.Stream {
	var streams []input.Stream
	byMessage := map[string]*input.Rendering{}
	for _, r := range renderings {
		if r.failure == "" {
			continue
		}
		if byMessage[r.failure] == nil {
			failure := input.Failure(mainFile(chart), errors.New("helm: "+r.failure))
			streams, byMessage[r.failure] = append(streams, failure), failure.Rendered
		}
		byMessage[r.failure].Releases |= r.release.Set()
	}
	return streams
}

// mainFile is where a fault of a whole chart is reported.
func mainFile(chart string) string {
	if IsArchive(chart) {
		return chart
	}
	return filepath.Join(chart, "Chart.yaml")
}

// valuesArgument keeps helm from taking the name of a file for a URL, for stdin, or at a comma for two names.
func valuesArgument(file string) string {
	if !filepath.IsAbs(file) && !strings.Contains(file, "://") && (file == "-" || strings.Contains(file, ":")) {
		file = "./" + file
	}
	return `"` + strings.ReplaceAll(file, `"`, `""`) + `"`
}

// IsArchive reports whether a path is named as a packaged chart is.
func IsArchive(path string) bool { return strings.HasSuffix(path, ".tgz") }

// templatePath turns what helm calls a template, which starts with the chart's name, into a path.
func templatePath(chart, source string) string {
	_, rest, _ := strings.Cut(source, "/")
	return filepath.Join(chart, filepath.FromSlash(rest))
}
