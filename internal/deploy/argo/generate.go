package argo

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Expander makes the Applications of an ApplicationSet.
type Expander struct {
	Set   *rendered.Object
	Files *rendered.Files

	// RootOf finds the checkout of a repository, given a path that should be in it, or returns "".
	RootOf func(url, path string) string

	read      []string
	budget    budget
	functions template.FuncMap // metered by the budget, and made when first needed
}

// parameters are what a generator gives for one Application: JSON values by name, and the nodes that they came from.
type parameters struct {
	values  map[string]any
	sources []parameterSource
}

type parameterSource struct {
	of   *rendered.Object
	node *tree.Node
}

// Expand gives the Applications of the list, git and matrix generators. Each other generator is a failure.
func (x *Expander) Expand() *rendered.Result {
	result := &rendered.Result{}
	generators := x.Set.Spec("generators").List()
	for i := range generators {
		all, err := x.generate(x.Set, &generators[i])
		err = cmp.Or(err, x.budget.allowApplications(len(result.Objects)+len(all)))
		for n := 0; n < len(all) && err == nil; n++ {
			var app *rendered.Object
			if app, err = x.application(all[n]); err == nil {
				result.Objects = append(result.Objects, app)
			}
		}
		if x.budget.err != nil {
			return rendered.Failed(x.Set.At(&generators[i]), x.budget.err)
		}
		if err != nil {
			result.Failures = append(result.Failures, rendered.Failure{Place: x.Set.At(&generators[i]), Err: err, Impossible: true})
		}
	}
	result.Read = x.read
	return result
}

func (x *Expander) generate(of *rendered.Object, generator *tree.Node) ([]parameters, error) {
	for _, entry := range generator.Entries() {
		if entry.Key == "selector" {
			continue
		}
		var all []parameters
		var err error
		switch {
		case len(entry.At("template", "spec").Entries()) > 0 || entry.Get("elementsYaml") != nil:
			err = fmt.Errorf("its %s generator has a template or elements of its own making", entry.Key)
		case entry.Key == "list":
			all = listed(of, entry.Get("elements"))
		case entry.Key == "git":
			all, err = x.git(generator.Get("git"))
		case entry.Key == "matrix":
			all, err = x.matrix(of, entry.Get("generators").List())
		default:
			err = fmt.Errorf("its %s generator needs a cluster or a server", entry.Key)
		}
		err = cmp.Or(err, x.budget.spend(1+len(all)))
		return x.selected(all, generator.Get("selector")), err
	}
	return nil, nil
}

func listed(of *rendered.Object, list *tree.Node) []parameters {
	var all []parameters
	elements := list.List()
	if list.Is(tree.Map) {
		values, _ := list.Value().(map[string]any)
		return []parameters{{values, []parameterSource{{of, list}}}}
	}
	for i := range elements {
		all = append(all, listed(of, &elements[i])...)
	}
	return all
}

// matrix lets the second generator use the parameters of the first.
func (x *Expander) matrix(of *rendered.Object, generators []tree.Node) ([]parameters, error) {
	if len(generators) != 2 {
		return nil, errors.New("a matrix takes two generators")
	}
	firsts, err := x.generate(of, &generators[0])
	var all []parameters
	for i := 0; i < len(firsts) && err == nil; i++ {
		second, secondOf := &generators[1], of
		if strings.Contains(string(second.JSON()), "{{") {
			if secondOf, err = x.filled(of, second, firsts[i]); err != nil {
				break
			}
			second = secondOf.Root()
		}
		var seconds []parameters
		seconds, err = x.generate(secondOf, second)
		for _, p := range seconds {
			maps.Copy(p.values, firsts[i].values)
			all = append(all, parameters{p.values, slices.Concat(firsts[i].sources, p.sources)})
		}
		err = cmp.Or(err, x.budget.allowApplications(len(all)))
	}
	return all, err
}

func (x *Expander) git(generator *tree.Node) ([]parameters, error) {
	entries, isFiles := generator.Get("directories").List(), generator.Get("files") != nil
	if isFiles {
		entries = generator.Get("files").List()
	}
	root, found := "", map[string]bool{}
	for _, entry := range entries {
		fixed, _ := doublestar.SplitPattern(entry.Get("path").Str())
		if root == "" {
			root = x.RootOf(generator.Get("repoURL").Str(), fixed)
		}
	}
	if root == "" {
		return nil, errors.New("its git generator reads another repository")
	}
	for _, excluding := range []bool{false, true} {
		for _, entry := range entries {
			if entry.Get("exclude").True() != excluding {
				continue
			}
			_ = doublestar.GlobWalk(os.DirFS(root), path.Clean(entry.Get("path").Str()), func(name string, d fs.DirEntry) error {
				found[name] = !excluding && d.IsDir() != isFiles && (isFiles || !strings.Contains("/"+name, "/."))
				return nil
			}, doublestar.WithNoFollow()) // A bad pattern matches nothing.
		}
	}
	var all []parameters
	for _, name := range slices.Sorted(maps.Keys(found)) {
		if !found[name] {
			continue
		}
		if x.Files.Fence.Admit(filepath.Join(root, name)) != nil {
			return nil, fmt.Errorf("its git generator matches a path outside the repository's files, %s", x.Files.Fence.Trust().Refusal())
		}
		sets, err := x.parametersAt(root, name, isFiles, generator)
		if err != nil {
			return nil, err
		}
		all = append(all, sets...)
	}
	return all, nil
}

func (x *Expander) parametersAt(root, name string, isFile bool, generator *tree.Node) ([]parameters, error) {
	sets, dir := []parameters{{values: map[string]any{}}}, name
	if isFile {
		file, err := x.Files.Read(filepath.Join(root, name))
		if err != nil {
			return nil, err
		}
		x.read, dir = append(x.read, file.Real), path.Dir(name)
		if len(file.Documents) > 0 {
			sets = listed(file.Documents[0], file.Root())
		}
	}
	for _, p := range sets {
		var segments []any
		for step := range strings.SplitSeq(dir, "/") {
			segments = append(segments, step)
		}
		about := map[string]any{"path": dir, "basename": path.Base(dir), "basenameNormalized": normalized(path.Base(dir)), "segments": segments}
		if isFile {
			about["filename"], about["filenameNormalized"] = path.Base(name), normalized(path.Base(name))
		}
		x.addPath(p.values, generator.Get("pathParamPrefix").Str(), about)
		extra := map[string]any{}
		for _, entry := range generator.Get("values").Entries() {
			text, err := x.fill(entry.Text, p)
			if err != nil {
				return nil, err
			}
			extra[entry.Key] = text
		}
		if len(extra) > 0 {
			p.values["values"] = extra
		}
	}
	return sets, nil
}

// addPath names the parts of a path as the set's kind of template does.
func (x *Expander) addPath(values map[string]any, prefix string, about map[string]any) {
	if x.usesGo() {
		if prefix != "" {
			values[prefix] = map[string]any{"path": about}
		} else {
			values["path"] = about
		}
		return
	}
	name := strings.TrimPrefix(prefix+".path", ".")
	for key, value := range about {
		values[name+"."+key] = value
	}
	values[name] = about["path"]
	segments, _ := about["segments"].([]any)
	for i, segment := range segments {
		values[name+"["+strconv.Itoa(i)+"]"] = segment
	}
}
