package deploy

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// ChartSetting says how a chart that nothing deploys is rendered.
type ChartSetting struct {
	Place object.Place // where it is written. The other paths are relative to the directory of that file.

	Path   string   // of the chart; it may be a pattern
	Values []string // the weakest first; a pattern gives one rendering for each file
	Set    []string

	ReleaseName, Namespace string
}

func (s ChartSetting) base() string { return filepath.Dir(s.Place.Path) }

// Vet refuses a setting whose path leads to no chart, since a typo would otherwise leave the chart's values unchecked.
func (s ChartSetting) Vet(fs *files.FS) error {
	chart := filepath.Join(s.base(), s.Path)
	if fs.Admit(chart) == nil && (fs.IsFile(filepath.Join(chart, helm.ChartFile)) || helm.IsArchive(chart) && fs.IsFile(chart)) ||
		len(fs.Glob(s.base(), path.Join(filepath.ToSlash(s.Path), helm.ChartFile))) > 0 {
		return nil
	}
	return fmt.Errorf("%s:%d: charts: there is no chart at %s", s.Place.File, s.Place.Line, s.Path)
}

func (s ChartSetting) applies(fs *object.Loader, chart string) bool {
	if fs.Path(filepath.Join(s.base(), s.Path)) == chart {
		return true
	}
	return files.Within(chart, s.base()) && doublestar.MatchUnvalidated(path.Clean(s.Path), relativeTo(s.base(), chart))
}

// chartCase is one way in which a chart is rendered by itself.
type chartCase struct {
	request     helm.Request
	environment string // or "" to go by the chart's path
	file        string // the values file that the case is there for, or ""
	failure     *object.Failure

	isTest     bool // it is one of chart-testing's, or an example
	isExplicit bool // the user has asked for it, whatever else deploys the chart
}

// isGuess reports whether nothing says that the chart is deployed with only its defaults.
func (c *chartCase) isGuess() bool { return c != nil && !c.isExplicit && c.file == "" }

// mayLackValues reports whether the case was inferred from the name of a values file. A deploy pipeline may then set more values.
func (c *chartCase) mayLackValues() bool {
	return c != nil && c.file != "" && !c.isExplicit && !c.isTest
}

// casesOf lists the renderings of a chart: as the command line says, or else the configuration, or else its values files.
func (r *reader) casesOf(e entryPoint) (cases []*chartCase) {
	base := helm.Request{Chart: e.dir()}
	if e.main().isInFocus() {
		base = r.options.Release
		base.Chart = e.dir()
	}
	if len(base.Values)+len(base.Set) > 0 {
		return []*chartCase{{request: base, isExplicit: true}}
	}
	for _, s := range r.options.Charts {
		if s.applies(r.fs, e.dir()) {
			cases = append(cases, r.configuredCases(s, base)...)
		}
	}
	if cases != nil {
		return cases
	}
	found := r.withLayersSettled(valuesFiles(r.fs.FS, e.dir()))
	var layers []helm.Values
	for _, v := range found {
		if v.IsLayer {
			layers = append(layers, helm.Values{File: v.Path})
		}
	}
	hasEnvironments := false
	for _, v := range found {
		if v.IsLayer || r.byPath[v.Path] == nil || r.byPath[v.Path].content == nil {
			continue
		}
		c := &chartCase{request: base, environment: v.Environment, file: v.Path, isTest: v.IsTest}
		c.request.Values = []helm.Values{{File: v.Path}}
		if !v.IsTest {
			c.request.Values, hasEnvironments = slices.Concat(layers, c.request.Values), true
		}
		cases = append(cases, c)
	}
	if !hasEnvironments {
		base.Values = layers
		cases = append([]*chartCase{{request: base}}, cases...)
	}
	return cases
}

func (r *reader) configuredCases(s ChartSetting, base helm.Request) []*chartCase {
	base.Name.Value, base.Namespace.Value = cmp.Or(base.Name.Value, s.ReleaseName), cmp.Or(base.Namespace.Value, s.Namespace)
	for _, argument := range s.Set {
		base.Set = append(base.Set, helm.Parameter{Value: argument})
	}
	cases := []*chartCase{{request: base, isExplicit: true}}
	for _, pattern := range s.Values {
		matches := r.matchValues(s.base(), pattern)
		if matches == nil {
			matches = r.matchValues(base.Chart, pattern)
		}
		if matches == nil {
			failure := object.Failed(s.Place, fmt.Errorf("no file matches %s, which is named as values of %s", pattern, r.fs.Name(base.Chart)))
			return []*chartCase{{request: base, isExplicit: true, failure: failure}}
		}
		cases = combine(cases, matches)
	}
	return cases
}

// combine adds each match to each case. Where two patterns name environments, their files go together by those names.
func combine(cases []*chartCase, matches []valuesFile) (next []*chartCase) {
	for _, c := range cases {
		isOfCase := func(v valuesFile) bool { return v.Environment == c.environment }
		chosen := matches
		if i := slices.IndexFunc(matches, isOfCase); i >= 0 && c.environment != "" {
			chosen = matches[i : i+1]
		}
		for _, v := range chosen {
			more := *c
			more.request.Values = append(slices.Clone(c.request.Values), helm.Values{File: v.Path})
			more.file = v.Path
			if v.Environment != c.environment && v.Environment != "" {
				more.environment = strings.TrimPrefix(c.environment+"/"+v.Environment, "/")
			}
			next = append(next, &more)
		}
	}
	return next
}

// matchValues names each file's environment by what the pattern's wildcards stand for, or else by its conventional name.
func (r *reader) matchValues(dir, pattern string) (matches []valuesFile) {
	pattern = path.Clean(filepath.ToSlash(pattern))
	first, last := strings.IndexAny(pattern, "*?[{"), strings.LastIndexAny(pattern, "*?]}")
	if first < 0 || last < first {
		if name := filepath.Join(dir, pattern); r.fs.IsFile(name) {
			v, _ := conventionOf(path.Base(pattern))
			if v.IsLayer {
				v.Environment = ""
			}
			return []valuesFile{{Path: r.fs.Path(name), Environment: v.Environment}}
		}
		return nil
	}
	fixed, rest := doublestar.SplitPattern(pattern)
	dir = r.fs.Path(filepath.Join(dir, fixed))
	for _, match := range r.fs.Glob(dir, rest) {
		if name := filepath.Join(dir, match.Name); r.fs.IsFile(name) {
			environment := strings.TrimSuffix(strings.TrimPrefix(path.Join(fixed, match.Name), pattern[:first]), pattern[last+1:])
			matches = append(matches, valuesFile{Path: r.fs.Path(name), Environment: strings.Trim(environment, "-_.")})
		}
	}
	return matches
}

// GuessedCharts gives the settings that say exactly what Render guesses from the names of values files. Their paths are
// relative to the working directory. A chart that is also deployed by something else is left out.
func (in *Input) GuessedCharts(ctx context.Context) (settings []ChartSetting, err error) {
	r := in.expand(ctx)
	for _, x := range r.expansions {
		c := x.entry.values
		if c == nil || c.file == "" || c.isTest || x.requestFor(c).Incomplete {
			continue
		}
		s := ChartSetting{Path: relativeTo(in.fs.WorkDir(), x.entry.dir())}
		for _, v := range c.request.Values {
			name := relativeTo(x.entry.dir(), v.File)
			if found, _ := conventionOf(name); v.File == c.file && r.matchesOnlyEnvironments(x.entry.dir(), found.Pattern) {
				name = found.Pattern
			}
			s.Values = append(s.Values, path.Join(s.Path, name))
		}
		if !slices.ContainsFunc(settings, func(other ChartSetting) bool { return slices.Equal(other.Values, s.Values) }) {
			settings = append(settings, s)
		}
	}
	return settings, ctx.Err()
}

// matchesOnlyEnvironments reports whether each file that a pattern matches in a chart's directory has an environment's values.
func (r *reader) matchesOnlyEnvironments(chart, pattern string) bool {
	return !slices.ContainsFunc(r.fs.Glob(chart, pattern), func(match files.Entry) bool {
		v, ok := conventionOf(match.Name)
		return !ok || v.IsLayer || v.IsTest || !mayBeValues(r.fs.FS, filepath.Join(chart, match.Name))
	})
}
