package argo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// release is how the source has its chart rendered. The chart's directory and the top of its repository are "" for a
// remote chart. If the output has failures, the values are not all there, and it has the files that were read.
func (s *source) release(ctx context.Context, root, dir string) (helm.Request, object.Output) {
	options := s.Get("helm")
	request := helm.Request{
		Chart: dir, By: s.job.Object, OnlyRendered: true,
		SkipCRDs: options.Get("skipCrds").True(), SkipTests: true, SkipSchema: options.Get("skipSchemaValidation").True(),
		APIs: options.Get("apiVersions").Strings(), KubeVersion: object.TextOf(options.Get("kubeVersion")),
		Name:      helm.Parameter{Value: cmp.Or(options.Get("releaseName").Str(), s.job.Name), Of: s.of, Node: options.Get("releaseName")},
		Namespace: helm.Parameter{Value: options.Get("namespace").Str(), Of: s.of, Node: options.Get("namespace")},
	}
	namespace := s.job.Spec("destination", "namespace")
	if request.Namespace.Value == "" {
		request.Namespace = helm.Parameter{Value: namespace.Str(), Of: s.job.Object, Node: namespace}
	}
	finder := valuesFinder{source: s, root: root, dir: dir}
	request.Values = append(finder.valueFiles(ctx), finder.inlineValues()...)
	request.Set = append(s.parameters(), finder.fileParameters(ctx)...)
	return request, finder.problems
}

// parameters are in the order in which Helm applies them: the strings after the others.
func (s *source) parameters() (plain []helm.Parameter) {
	var forced []helm.Parameter
	for _, p := range s.At("helm", "parameters").List() {
		parameter := helm.Parameter{
			Key: p.Get("name").Str(), Value: helm.Literal(s.expand(object.TextOf(p.Get("value")))), IsString: p.Get("forceString").True(),
			Of: s.of, Node: p.Get("value"),
		}
		if parameter.IsString {
			forced = append(forced, parameter)
		} else {
			plain = append(plain, parameter)
		}
	}
	return append(plain, forced...)
}

// valuesFinder finds the files that a source names for Helm.
type valuesFinder struct {
	*source
	root, dir string
	problems  object.Output
}

func (f *valuesFinder) fail(failure *object.Failure) {
	if !errors.Is(failure.Err, deployer.ErrNoFile) || !f.At("helm", "ignoreMissingValueFiles").True() {
		f.problems.Failures = append(f.problems.Failures, *failure)
	}
}

func (f *valuesFinder) inlineValues() []helm.Values {
	if values := f.At("helm", "valuesObject"); values.Is(tree.Map) {
		return []helm.Values{{Of: f.of, Node: values}}
	}
	text := f.At("helm", "values")
	docs := f.of.Embedded(text)
	if _, err := tree.ParseAll([]byte(text.Str())); err != nil || len(docs) > 0 && !docs[0].Root().Is(tree.Map) && !docs[0].Root().Is(tree.Null) {
		f.fail(object.Failed(f.at(text), errors.New("values is not a YAML map of values")))
	} else if len(docs) > 0 {
		docs[0].HasUnknowns = f.of.HasUnknowns
		return []helm.Values{{Of: docs[0], Node: docs[0].Root()}}
	}
	return nil
}

// valueFiles lists them in order, each once. A file that is named by itself keeps its own place, even if a pattern matches it too.
func (f *valuesFinder) valueFiles(ctx context.Context) (values []helm.Values) {
	entries := f.At("helm", "valueFiles").List()
	found, isNamed := make([][]helm.Values, len(entries)), map[string]bool{}
	for i := range entries {
		found[i] = f.find(ctx, &entries[i])
		if len(found[i]) == 1 && !isPattern(entries[i].Str()) {
			isNamed[found[i][0].File] = true
		}
	}
	for i := range entries {
		for _, v := range found[i] {
			isRepeated := slices.ContainsFunc(values, func(other helm.Values) bool { return other.File == v.File })
			isNamedElsewhere := isPattern(entries[i].Str()) && isNamed[v.File]
			if v.File == "" || !isRepeated && !isNamedElsewhere {
				values = append(values, v)
			}
		}
	}
	return values
}

func isPattern(name string) bool { return strings.ContainsAny(name, "*?[") }

func (f *valuesFinder) fileParameters(ctx context.Context) (parameters []helm.Parameter) {
	for _, p := range f.At("helm", "fileParameters").List() {
		if p.Get("path") == nil {
			continue
		}
		for _, values := range f.find(ctx, p.Get("path")) {
			parameters = append(parameters, helm.Parameter{Key: p.Get("name").Str(), File: values.File, InChart: values.InChart, Of: f.of, Node: p.Get("path")})
		}
	}
	return parameters
}

// find resolves a name or a pattern: from another source, from the top of the repository, or from the chart.
func (f *valuesFinder) find(ctx context.Context, entry *tree.Node) (values []helm.Values) {
	root, dir, name, place := f.root, f.dir, entry.Str(), f.at(entry)
	if lender, rest := f.lenderOf(name); lender != nil {
		fixed, _ := doublestar.SplitPattern(path.Clean(f.expand(rest)))
		top, failure := f.locateLent(ctx, lender, fixed, place)
		if failure != nil {
			f.fail(failure)
			return nil
		}
		root, dir, name = top, top, rest
	}
	switch name = f.expand(name); {
	case object.IsUnknown(name):
		f.fail(object.CannotKnow(place, "the name of a values file has a variable whose value is not known"))
	case strings.HasPrefix(name, "https://") || strings.HasPrefix(name, "http://"):
		return f.take(f.job.Download(ctx, name, place))
	case strings.Contains(name, "://"):
		f.fail(object.CannotKnow(place, "it takes values through a plugin of Helm"))
	case root == "":
		return []helm.Values{{InChart: path.Clean(strings.TrimPrefix(name, "/")), Optional: f.At("helm", "ignoreMissingValueFiles").True(), Of: f.of, Node: entry}}
	case strings.HasPrefix(name, "/"):
		return f.read(root, files.Under(root, name), place)
	default:
		return f.read(root, filepath.Join(dir, name), place)
	}
	return nil
}

// locateLent finds the repository of a source that lends its files. The directory in it may be an optional one.
func (f *valuesFinder) locateLent(ctx context.Context, lender *source, dir string, place object.Place) (string, *object.Failure) {
	top, failure := f.job.Locate(ctx, lender.address(), dir, place)
	if first, _, isNested := strings.Cut(dir, "/"); failure != nil && isNested {
		if top, other := f.job.Locate(ctx, lender.address(), first, place); other == nil {
			return top, nil
		}
	}
	return top, failure
}

// lenderOf is the source that a name like $values/prod.yaml lies in, or nil, and its path there.
func (f *valuesFinder) lenderOf(name string) (lender *source, rest string) {
	first, rest, _ := strings.Cut(name, "/")
	for _, other := range sourcesOf(f.job) {
		if ref := other.Get("ref").Str(); ref != "" && "$"+ref == first {
			return other, rest
		}
	}
	return nil, ""
}

func (f *valuesFinder) read(root, name string, place object.Place) (values []helm.Values) {
	fs := f.job.Files()
	relative, err := filepath.Rel(root, name)
	if isOutside := err != nil || !filepath.IsLocal(relative); isOutside && files.Checkout(root) == root {
		f.fail(object.Failed(place, fmt.Errorf("%s is outside the repository, which Argo CD refuses", fs.Name(name))))
		return nil
	}
	if !isPattern(relative) {
		if f.At("helm", "ignoreMissingValueFiles").True() && !fs.Exists(name) {
			f.problems = f.problems.Plus(fs.Overlooked(name, place))
		}
		return f.take(f.job.ReadFile(name, place))
	}
	for _, match := range fs.Glob(root, filepath.ToSlash(relative)) {
		if match.Kind != files.Directory {
			values = append(values, f.take(f.job.ReadFile(files.Under(root, match.Name), place))...)
		}
	}
	if values == nil {
		f.fail(object.Failed(place, fmt.Errorf("a file that matches %s %w", fs.Name(name), deployer.ErrNoFile)))
	}
	return values
}

func (f *valuesFinder) take(file *object.File, failure *object.Failure) []helm.Values {
	if failure != nil {
		f.fail(failure)
		return nil
	}
	f.problems.Read = append(f.problems.Read, file.Path)
	return []helm.Values{{File: file.Path}}
}
