package kubelore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/deploy"
	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/internal/source/remote"
)

// Reading says how paths become objects. At the zero value, all that they deploy is rendered, with no download.
type Reading struct {
	Exclude     []string // patterns, as in .gitignore
	ExcludeDir  string   // to which they are relative; by default the working directory
	NoGitignore bool

	Render          bool // fail also for what only a cluster, a Secret or a plugin could render
	NoRender        bool // render nothing
	LoadOutsideRoot bool
	Environment     string // report only the environment of this name

	FetchRemote bool
	Mirrors     []string // FROM=TO: the start of an address, and the address or directory that replaces it
	AllowHosts  []string // to which downloads may go, if the input is untrusted

	Values, Set  []string // as for helm
	RequireChart bool     // fail if they were applied to no chart

	ReleaseName, Namespace string  // of the charts that nothing deploys
	Charts                 []Chart // the same for particular charts

	// Repositories has the checkouts of Flux's and Argo CD's sources, by their URL or name, where no git remote tells.
	Repositories map[string]string

	Progress func() // is told of each rendering that is done, possibly of several at a time

	AllowEmpty bool // succeed when there is nothing to check
	SkipOthers bool // skip a named file that holds no manifest, as in a directory

	// Unsaved has other contents for some files, by their names. The files need not exist.
	Unsaved map[string][]byte
	// Memory lets the language server reuse the builds of its earlier runs. It may be nil.
	Memory *deployer.Memory
}

// Chart says how a chart that nothing deploys is rendered. It is an entry of charts in the configuration.
type Chart struct {
	Path   string   // of the chart; it may be a pattern
	Values []string // the weakest first; a pattern gives one rendering for each file
	Set    []string

	ReleaseName, Namespace string

	// File and Line say where this is written. The paths are relative to that file's directory, or else to the working directory.
	File string
	Line int
}

// input is the files at some paths, and how they are rendered.
type input struct {
	*deploy.Input
	reading Reading
	options deploy.Options
	fs      *files.FS
	paths   []string
}

// open is the one way from paths to files. Charts will be rendered for the cluster that is to judge them.
func (r Reading) open(ctx context.Context, env Env, store *remote.Store, names []string, cluster check.Options, releases string) (*input, error) {
	if len(names) == 0 {
		names = []string{"."}
	}
	named := slices.DeleteFunc(slices.Concat(names, r.Values, slices.Collect(maps.Values(r.Repositories))), func(name string) bool {
		return name == "-" || strings.Contains(name, "://")
	})
	in := &input{reading: r, fs: files.Disk(files.Around(env.trust(), named...))}
	if r.Unsaved != nil {
		in.fs = in.fs.WithUnsaved(r.Unsaved)
	}
	var err error
	in.paths, err = addPaths(in.fs, env, names)
	if err != nil {
		return nil, err
	}
	in.options, err = r.deployOptions(ctx, in.fs, store, cluster, releases)
	if err != nil {
		return nil, err
	}
	return in, nil
}

func addPaths(fs *files.FS, env Env, names []string) (paths []string, err error) {
	for _, name := range names {
		path := files.Stdin
		if name == "-" {
			err = fs.AddStdin(env.Stdin)
		} else {
			path, err = fs.Add(name)
		}
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// on is the same input in another file system, such as that of a git revision.
func (in *input) on(fs *files.FS, paths []string) *input {
	other := &input{reading: in.reading, options: in.options, fs: fs, paths: paths}
	other.reading.RequireChart = false
	return other
}

// list reads and classifies the files, unless that has been done.
func (in *input) list() (err error) {
	if in.Input == nil {
		in.Input, err = deploy.Open(object.NewLoader(in.fs), in.paths, in.options)
	}
	return err
}

// read gives all that the input deploys.
func (in *input) read(ctx context.Context) (d *object.Deployment, err error) {
	if err := in.list(); err != nil {
		return nil, err
	}
	if in.reading.NoRender {
		d = in.AsWritten()
	} else if d, err = in.Render(ctx); err != nil {
		return nil, err
	}
	isChart := func(r *object.Rendering) bool {
		return r.Deployer == deploy.ChartByItself && r.Scope == object.ReportAll
	}
	if in.reading.RequireChart && !slices.ContainsFunc(d.Renderings, isChart) {
		return nil, errors.New("--values and --set apply to charts, and none was rendered; name a chart's directory")
	}
	return d, nil
}

// readChosen is read, for the environment that was chosen. It tells the user what a walk could not find out.
func (in *input) readChosen(ctx context.Context, env Env) (*object.Deployment, error) {
	d, err := in.read(ctx)
	if err != nil {
		return nil, err
	}
	env.note(in.Notes...)
	if in.reading.Environment == "" {
		return d, nil
	}
	name, err := environmentCalled(d, in.reading.Environment)
	if err != nil {
		return nil, &OptionError{"environment", err}
	}
	in.reading.Environment = name
	return in.chosen(d), nil
}

// chosen reports only the environment that readChosen has found, if there is one.
func (in *input) chosen(d *object.Deployment) *object.Deployment {
	if in.reading.Environment == "" {
		return d
	}
	return d.Only(func(e *object.Environment) bool { return e.Name == in.reading.Environment })
}

// environmentCalled gives the full name of an environment.
func environmentCalled(d *object.Deployment, name string) (string, error) {
	var all, matches []string
	for _, listed := range environmentsOf(d) {
		e := object.Environment{Name: listed.Name}
		if e.Name == name {
			return name, nil
		}
		all = append(all, e.Name)
		if e.IsCalled(name) {
			matches = append(matches, e.Name)
		}
	}
	switch len(matches) {
	case 0:
		return "", fmt.Errorf("the input has no environment %q%s", name, cmp.Or(suggest.Hint(name, all), "; kubelore render --list names them"))
	case 1:
		return matches[0], nil
	}
	return "", fmt.Errorf("%q may be any of %s", name, strings.Join(matches, ", "))
}

func (r Reading) deployOptions(ctx context.Context, fs *files.FS, store *remote.Store, cluster check.Options, releases string) (deploy.Options, error) {
	options := deploy.Options{
		NoGitignore: r.NoGitignore, SkipOthers: r.SkipOthers, OutsideRoot: r.LoadOutsideRoot, RequireAll: r.Render, Repositories: r.Repositories, Progress: r.Progress,
		Helm:     helm.Options{Targets: cluster.Targets, Versions: fullVersions(releases), Remote: store},
		Release:  helm.Request{Name: helm.Parameter{Value: r.ReleaseName}, Namespace: helm.Parameter{Value: r.Namespace}},
		SchemaOf: schemaSources(cluster), CurrentAPIs: (*lineage.Known)(cluster.Operators).CurrentAPIs, Memory: r.Memory,
	}
	var err error
	options.Helm.APIs, err = servedAPIs(cluster)
	if err != nil {
		return options, err
	}
	if len(r.Exclude) > 0 {
		options.Exclude, err = files.NewPatterns(cmp.Or(r.ExcludeDir, "."), r.Exclude)
		if err != nil {
			return options, &OptionError{"exclude", err}
		}
	}
	for _, name := range r.Values {
		path, err := addValues(ctx, fs, store, name)
		if err != nil {
			return options, &OptionError{"values", err}
		}
		options.Release.Values = append(options.Release.Values, helm.Values{File: path})
	}
	for _, argument := range r.Set {
		options.Release.Set = append(options.Release.Set, helm.Parameter{Value: argument})
	}
	for _, dir := range r.Repositories {
		if _, err := fs.Add(dir); err != nil {
			return options, &OptionError{"repository", err}
		}
	}
	for _, c := range r.Charts {
		place := object.Place{File: cmp.Or(c.File, "charts"), Line: c.Line, Path: files.RealName(cmp.Or(c.File, "charts"))}
		setting := deploy.ChartSetting{Place: place, Path: c.Path, Values: c.Values, Set: c.Set, ReleaseName: c.ReleaseName, Namespace: c.Namespace}
		if err := setting.Vet(fs); err != nil {
			return options, err
		}
		options.Charts = append(options.Charts, setting)
	}
	return options, nil
}

// addValues downloads a URL, which the user has named.
func addValues(ctx context.Context, fs *files.FS, store *remote.Store, name string) (path string, err error) {
	if !strings.Contains(name, "://") {
		return fs.Add(name)
	}
	direct := &remote.Store{Dir: store.Dir, Download: true, Mirrors: store.Mirrors}
	if path, err = direct.File(ctx, name); err != nil {
		return "", err
	}
	return fs.Mount(path, source.Redacted(name)), nil
}

// fullVersions picks, of a list of releases, those that are spelt with a patch and perhaps a vendor's suffix.
func fullVersions(releases string) map[finding.Release]string {
	versions := map[finding.Release]string{}
	for text := range strings.SplitSeq(releases, ",") {
		text = strings.TrimSpace(text)
		set, err := finding.ParseReleases(text)
		if err == nil && set.Len() == 1 && strings.Count(text, ".") >= 2 && semver.IsValid("v"+strings.TrimPrefix(text, "v")) {
			versions[set.Newest()] = text
		}
	}
	return versions
}

// servedAPIs lists what discovery would on a release, with the kinds of the CRDs.
func servedAPIs(options check.Options) (func(finding.Release) []string, error) {
	cluster, err := catalog.NewCluster(catalog.Embedded(), options.FeatureGates, options.RuntimeConfig)
	return func(release finding.Release) []string {
		names := append(cluster.Discovery(release), (*lineage.Known)(options.Operators).Discovery()...)
		for kind := range options.CRDs.Kinds() {
			if kind.Custom() && kind.Served() {
				names = append(names, kind.APIVersion(), kind.APIVersion()+"/"+kind.Name())
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	}, err
}

func schemaSources(options check.Options) func(group string) deploy.SchemaSource {
	return func(group string) deploy.SchemaSource {
		isBuiltIn := func(api *catalog.API) bool { return strings.HasPrefix(api.APIVersion, group+"/") }
		known := (*lineage.Known)(options.Operators)
		switch {
		case slices.ContainsFunc(catalog.Embedded().APIs, isBuiltIn):
			return deploy.FromKubernetes
		case len(known.Named(group))+len(known.Unnamed(group)) > 0:
			return deploy.FromCatalog
		}
		return deploy.NoSchema
	}
}

// refuseEmpty is an error if a run met no object and has nothing to report. An object that was skipped on request counts.
func (r Reading) refuseEmpty(result *finding.Result) error {
	onRequest := func(s finding.Skip) bool { return s.Kind != "" }
	isError := func(f finding.Finding) bool { return f.Severity == finding.Error }
	isAccepted := func(u finding.Unseen) bool { return u.Remedy != "" } // Its finding is there, or the user has switched it off.
	if r.AllowEmpty || result.Summary.Objects > 0 || slices.ContainsFunc(result.Skipped, onRequest) ||
		slices.ContainsFunc(result.Findings, isError) || slices.ContainsFunc(result.Unseen, isAccepted) {
		return nil
	}
	skipped := ""
	if len(result.Unseen) > 0 {
		skipped = fmt.Sprintf(" (%q was not rendered: %s)", result.Unseen[0].File, result.Unseen[0].Reason)
	} else if n := len(result.Skipped); n > 0 {
		skipped = fmt.Sprintf(" (skipped %d, such as %q: %s)", n, result.Skipped[0].File, result.Skipped[0].Reason)
	}
	return fmt.Errorf("found no manifest to check%s; pass --allow-empty if that is expected", skipped)
}
