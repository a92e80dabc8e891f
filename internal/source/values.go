package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/source/remote"
	"github.com/kubelore/kubelore/openapi"
)

// valuesPrefix opens a source that stands for the values of a chart.
const valuesPrefix = "values:"

// IsValues reports whether a source stands for the values of a chart.
func IsValues(source string) bool { return strings.HasPrefix(source, valuesPrefix) }

// charts opens what follows valuesPrefix, unless that is in git.
func (o *Opener) charts(ctx context.Context, chart string) ([]entry, error) {
	if chart == "" {
		return nil, errors.New("values: needs a chart, as in values:charts/web")
	}
	info, err := os.Stat(chart)
	if errors.Is(err, fs.ErrNotExist) || strings.Contains(chart, "://") {
		return o.remoteChart(ctx, chart)
	}
	within := files.Around(o.Trust, chart)
	if err = cmp.Or(within.Admit(chart), err); err != nil {
		return nil, err
	}
	onDisk := func(label, name string) entry {
		return entry{label, func(note notes) (*openapi.Document, error) {
			disk := files.Disk(within)
			path, err := disk.Add(name)
			if err != nil {
				return nil, err
			}
			return readValues(ctx, disk, path, note)
		}}
	}
	isChart := func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, helm.ChartFile))
		return err == nil
	}
	if !info.IsDir() || isChart(chart) {
		return []entry{onDisk(chart, chart)}, nil
	}
	children, err := os.ReadDir(chart)
	var series []entry
	for _, child := range children {
		name, label := filepath.Join(chart, child.Name()), strings.TrimSuffix(child.Name(), ".tgz")
		if VersionIn(label) != "" && (helm.IsArchive(name) || isChart(name)) {
			series = append(series, onDisk(label, name))
		}
	}
	if err == nil && series == nil {
		err = fmt.Errorf("%s has no %s, and no charts that are named by version", chart, helm.ChartFile)
	}
	slices.SortFunc(series, func(a, b entry) int { return compareVersions(a.label, b.label) })
	return series, err
}

// remoteChart opens REPOSITORY/NAME@VERSION, or NAME@VERSION for a chart that is in the cache. The version is optional.
func (o *Opener) remoteChart(ctx context.Context, source string) ([]entry, error) {
	slash, label := strings.LastIndexByte(source, '/'), git.Redacted(source)
	name, version, _ := strings.Cut(source[slash+1:], "@")
	chart, store := remote.Chart{Repository: source[:max(slash, 0)], Name: name, Version: version}, &remote.Store{Dir: CacheDir()}
	var archive string
	var err error
	switch isAddress := strings.Contains(chart.Repository, "://"); {
	case isAddress && helm.IsArchive(source):
		store.Download = true
		archive, err = store.File(ctx, source)
	case isAddress:
		if archive, err = store.Chart(ctx, chart); errors.Is(err, remote.ErrNotCached) {
			archive, err = (&remote.Store{Dir: store.Dir, Download: true}).Chart(ctx, chart)
		}
	case slash < 0:
		archive, err = store.CachedChartNamed(name, version)
	default:
		err = remote.ErrNotCached
	}
	if errors.Is(err, remote.ErrNotCached) {
		err = errors.New("no such file or directory, and no such chart in the cache; a chart is a path, git:REF:PATH, REPOSITORY/NAME@VERSION or NAME@VERSION")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	return []entry{{label, func(note notes) (*openapi.Document, error) {
		disk := files.Disk(files.Around(files.Untrusted))
		return readValues(ctx, disk, disk.Mount(archive, label), note)
	}}}, nil
}

// readValues gives the values of the chart at a path as one kind, which has the chart's name.
func readValues(ctx context.Context, from *files.FS, chart string, note notes) (*openapi.Document, error) {
	options := helm.Options{Files: object.NewLoader(from), Remote: &remote.Store{Dir: CacheDir()}}
	values, failures := options.ChartValues(ctx, chart)
	if values == nil {
		return nil, fmt.Errorf("%s:%d: %w", failures[0].Place.File, failures[0].Place.Line, failures[0].Err)
	}
	for _, f := range failures {
		note("the values of a dependency are left out: %s: %v", from.Name(chart), f.Err)
	}
	if !values.IsUnderstood() {
		note("%s: its templates do not say which values they read, so any key is allowed", from.Name(chart))
	}
	metadata, _ := options.Metadata(chart) // It has just been loaded.
	schema := values.Schema()
	kind := openapi.NewKind(openapi.KindData{
		Group: "helm.sh", Version: "values", Name: metadata.Name, Singular: strings.ToLower(metadata.Name), ShortNames: []string{"values"},
		Served: true, IsValues: true, File: from.Name(filepath.Join(chart, "values.yaml")), Line: 1,
		Schema: func() *openapi.Schema { return schema },
	})
	return openapi.NewDocument(openapi.DocumentData{
		Kinds: []*openapi.Kind{kind}, Names: func() []string { return nil }, Definition: func(string) *openapi.Schema { return nil },
	}), nil
}

// values reads the chart at the source's path in a revision, with the charts that it takes from the same repository.
func (s gitSource) values(ctx context.Context, ref, name string, note notes) (*openapi.Document, error) {
	// The files lie in memory, in a directory that no disk has, and nothing else may be read.
	disk, unsaved := files.Disk(files.Around(files.Untrusted)), map[string][]byte{}
	top := filepath.Join(disk.WorkDir(), "@repository")
	chart := disk.Mount(files.Under(top, s.fromTop), name)
	localDependency := regexp.MustCompile(`file://([^\s"',}]+)`)
	for dirs, i := []string{s.fromTop}, 0; i < len(dirs); i++ {
		listed, err := s.repository.List(ctx, ref, dirs[i])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		contents, err := s.repository.Read(ctx, listed)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if i > 0 {
			disk.Mount(files.Under(top, dirs[i]), s.name(strings.TrimPrefix(ref, "refs/tags/"), dirs[i]))
		}
		for n, f := range listed {
			unsaved[files.Under(top, f.Path)] = contents[n]
			if base := path.Base(f.Path); base != helm.ChartFile && base != "requirements.yaml" {
				continue
			}
			for _, match := range localDependency.FindAllSubmatch(contents[n], -1) {
				if dir := path.Join(path.Dir(f.Path), string(match[1])); filepath.IsLocal(dir) && !slices.Contains(dirs, dir) {
					dirs = append(dirs, dir)
				}
			}
		}
	}
	if unsaved[files.Under(chart, helm.ChartFile)] == nil && unsaved[chart] == nil {
		return nil, absentError{name + ": that revision has no chart there"}
	}
	return readValues(ctx, disk.WithUnsaved(unsaved), chart, note)
}
