package helm

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// part is the chart, or a dependency that helm dependency build would put into it.
type part struct {
	from     string // a directory or an archive
	into     string // its place in the chart
	alias    string // the same, as helm calls it in its output
	inCache  bool
	declared rendered.Place
}

func (h *runner) fenceOf(p part) fence.Fence {
	if p.inCache {
		return fence.Fence{}
	}
	return h.options.Files.Fence
}

// gatherParts adds a part and the dependencies that it lacks, or says why one cannot be had.
func (h *runner) gatherParts(ctx context.Context, p part, depth int) *rendered.Result {
	const deepest = 8
	h.parts = append(h.parts, p)
	if IsArchive(p.from) || depth == deepest {
		return nil
	}
	var failure *rendered.Result
	for _, name := range []string{ChartFile, "requirements.yaml"} {
		file, err := h.options.Files.Read(filepath.Join(p.from, name))
		if err != nil {
			continue // Helm will say what is wrong with it.
		}
		dependencies := file.Root().Get("dependencies").List()
		for i := range dependencies {
			next, problem := h.dependency(ctx, p, file.Documents[0], &dependencies[i])
			if problem == nil && next.from != "" {
				problem = h.gatherParts(ctx, next, depth+1)
			}
			if failure == nil {
				failure = problem
			}
		}
	}
	return failure
}

// dependency finds one that is not in the chart already. For one that is, the part is empty.
func (h *runner) dependency(ctx context.Context, of part, chart *rendered.Object, n *tree.Node) (part, *rendered.Result) {
	name, repository := n.Get("name").Str(), n.Get("repository").Str()
	p := part{into: filepath.Join(of.into, "charts", name), declared: chart.At(n).Near()}
	p.alias = filepath.Join(of.alias, "charts", cmp.Or(n.Get("alias").Str(), name))
	present, _ := os.ReadDir(filepath.Join(of.from, "charts"))
	isIt := func(e os.DirEntry) bool { return e.Name() == name || strings.HasPrefix(e.Name(), name+"-") }
	if slices.ContainsFunc(present, isIt) || !filepath.IsLocal(name) || repository == "" {
		return part{}, nil
	}
	if path, isLocal := strings.CutPrefix(repository, "file://"); isLocal {
		p.from = filepath.Join(of.from, path)
		if _, err := os.Stat(filepath.Join(p.from, ChartFile)); err != nil {
			return p, rendered.Failed(chart.At(n.Get("repository")), fmt.Errorf("there is no chart at %s", p.from))
		}
		return p, nil
	}
	remote := Remote{Repository: repository, Name: name, Version: rendered.TextOf(n.Get("version"))}
	if lock, err := h.options.Files.Read(filepath.Join(of.from, "Chart.lock")); err == nil {
		for _, locked := range lock.Root().Get("dependencies").List() {
			if locked.Get("name").Str() == name && !isExact(remote.Version) {
				remote.Version = rendered.TextOf(locked.Get("version"))
			}
		}
	}
	var failure *rendered.Result
	p.from, failure = h.options.Find(ctx, remote, p.declared)
	p.inCache = true
	return p, failure
}

// survey goes once through every file: to vet it, and for what helm is to be told.
// A chart that cannot be read to its end is refused.
func (h *runner) survey(ctx context.Context) error {
	for _, values := range slices.Backward(h.Values) {
		if err := h.addLayer(values); err != nil {
			return err
		}
	}
	for _, p := range h.Set {
		h.questions.read([]byte(p.Value))
	}
	for _, p := range h.parts {
		if IsArchive(p.from) {
			h.read = append(h.read, walk.RealPath(p.from))
		}
		err := eachFile(p.from, h.fenceOf(p), func(relative string, file io.Reader) error { return h.surveyFile(ctx, p, relative, file) })
		if err != nil {
			return err
		}
		if !IsArchive(p.from) {
			_ = h.addLayer(Values{File: filepath.Join(p.from, "values.yaml")}) // It has just been vetted.
		}
	}
	slices.Sort(h.asked)
	h.asked = slices.DeleteFunc(slices.Compact(h.asked), h.isAlwaysServed)
	return nil
}

func (h *runner) addLayer(values Values) error {
	if values.File == "" {
		h.layers = append(h.layers, values)
		h.questions.read(values.Node.JSON())
		return nil
	}
	if info, err := os.Stat(values.File); err != nil || !info.Mode().IsRegular() {
		h.questions.opaque = h.questions.opaque || err == nil || strings.Contains(values.File, "://")
		return nil // It is a URL, or a pipe that can be read only once, or helm will say that it is missing.
	}
	// Whoever names a file has held it to its fence.
	file, err := h.options.Files.ReadWithin(fence.Fence{}, values.File)
	if err != nil {
		return err
	}
	h.read = append(h.read, file.Real)
	h.questions.read(file.Data)
	if len(file.Documents) > 0 {
		h.layers = append(h.layers, Values{Of: file.Documents[0], Node: file.Root()})
	}
	return nil
}

// IsOwn reports whether an entry of a chart's directory goes into its rendering.
func IsOwn(name string) bool {
	switch name {
	case "templates", "crds", "charts", "files", ChartFile, "Chart.lock", "requirements.yaml", "values.yaml", "values.schema.json":
		return true
	}
	return false
}

func (h *runner) surveyFile(ctx context.Context, p part, relative string, file io.Reader) error {
	steps := strings.Split(filepath.ToSlash(relative), "/")
	if IsOwn(steps[0]) && !IsArchive(p.from) {
		h.read = append(h.read, walk.RealPath(filepath.Join(p.from, relative)))
	}
	var use func([]byte) error
	switch name := steps[len(steps)-1]; {
	case name == "values.schema.json":
		use = func(data []byte) error { return h.options.vetSchema(ctx, data) }
	case name == "values.yaml" || name == ChartFile || name == "requirements.yaml":
		use = vetAliases
	case isTemplate(relative):
		use = h.noteQuestions
	case slices.Contains(steps, "crds") && !h.SkipCRDs:
		use = h.noteCRDs
	default:
		file, use = io.LimitReader(file, 4*mostInSecret), func([]byte) error { return nil }
	}
	data, err := readLimited(file)
	h.ownBytes += len(data)
	if filepath.Base(relative) == ChartFile {
		h.questions.readChartFile(data)
	} else if filepath.Ext(relative) != ".md" && !slices.Contains(steps, "crds") || isTemplate(relative) {
		h.questions.read(data)
	}
	if err == nil {
		err = use(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(p.from, relative), err)
	}
	return nil
}

// noteCRDs counts a chart's own CRDs as served, since helm install makes them before it renders.
func (h *runner) noteCRDs(data []byte) error {
	for _, e := range manifest.ReadAll(data) {
		spec := e.Root.Get("spec")
		for _, version := range spec.Get("versions").List() {
			apiVersion := spec.Get("group").Str() + "/" + version.Get("name").Str()
			if version.Get("served").True() {
				h.ownAPIs = append(h.ownAPIs, apiVersion, apiVersion+"/"+spec.At("names", "kind").Str())
			}
		}
	}
	return nil
}
