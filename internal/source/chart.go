package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/source/remote"
	"github.com/kubelore/kubelore/openapi"
)

// renderer gives a chart's rendered documents as files.
type renderer func() ([]file, error)

// readSet reads the files of one release, which lie in the folder top. They may be a chart.
func (o *Opener) readSet(name, top string, files []file, note notes) (*openapi.Document, error) {
	at := slices.IndexFunc(files, func(f file) bool { return f.rel == path.Join(top, helm.ChartFile) })
	if at < 0 {
		return merge(name, files, o.sparing, note)
	}
	// What is in crds is installed as it is. Read in place, it keeps its lines and needs no helm.
	crds := path.Join(top, "crds") + "/"
	plain := slices.DeleteFunc(slices.Clone(files), func(f file) bool { return !strings.HasPrefix(f.rel, crds) })
	inPlace, err := merge(name, plain, o.sparing, note)
	if err != nil && !errors.Is(err, openapi.ErrNoSpec) {
		return nil, err
	}
	made, err := chartCRDs(name, files[at].render, note)
	switch {
	case inPlace == nil:
		return made, err
	case err == nil:
		return openapi.Merge(made, inPlace), nil
	case errors.Is(err, context.Canceled):
		return nil, err
	}
	note("read only the crds folder of %v", err)
	return inPlace, nil
}

// chartCRDs reads the CRDs that a chart installs with its default values, on the latest release.
func chartCRDs(name string, render renderer, note notes) (*openapi.Document, error) {
	files, err := render()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	doc, err := merge(name, files, nil, note)
	if errors.Is(err, openapi.ErrNoSpec) {
		return nil, absentError{name + ": with its default values the chart installs no CustomResourceDefinition; " +
			"for other values, pipe helm template --include-crds into the SOURCE -"}
	}
	return doc, err
}

// renderChart renders a chart's directory or archive, and keeps the documents that may be CRDs.
func renderChart(ctx context.Context, fs *files.FS, chart string) (crds []file, err error) {
	server, _ := catalog.NewCluster(catalog.Embedded(), nil, nil) // Without settings, none can be wrong.
	output := helm.Render(ctx, helm.Request{Chart: chart}, helm.Options{
		Files: object.NewLoader(fs), Targets: catalog.Latest().Set(), APIs: server.Discovery, Remote: &remote.Store{Dir: CacheDir()},
	})
	if len(output.Failures) > 0 {
		return nil, output.Failures[0].Err
	}
	for _, o := range output.Objects {
		if bytes.Contains(o.Text(), []byte("CustomResourceDefinition")) {
			crds = append(crds, file{name: o.Home.File, read: func() ([]byte, error) { return o.Text(), nil }})
		}
	}
	return crds, nil
}

// chartOnDisk renders a chart that lies within a boundary.
func chartOnDisk(ctx context.Context, chart string, within *files.Boundary) renderer {
	return func() ([]file, error) {
		fs := files.Disk(within)
		path, err := fs.Add(chart)
		if err != nil {
			return nil, err
		}
		return renderChart(ctx, fs, path)
	}
}
