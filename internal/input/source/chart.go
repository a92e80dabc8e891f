package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/specs"
)

const chartFile = "Chart.yaml"

// renderer gives a chart's rendered documents as files.
type renderer func() ([]file, error)

// readSet reads the files of one release, which lie in the folder top. They may be a chart.
func readSet(name, top string, files []file, note notes) (*openapi.Document, error) {
	at := slices.IndexFunc(files, func(f file) bool { return f.rel == path.Join(top, chartFile) })
	if at < 0 {
		return merge(name, files, note)
	}
	// What is in crds is installed as it is. Read in place, it keeps its lines and needs no helm.
	crds := path.Join(top, "crds") + "/"
	plain := slices.DeleteFunc(slices.Clone(files), func(f file) bool { return !strings.HasPrefix(f.rel, crds) })
	inPlace, err := merge(name, plain, note)
	if err != nil && !errors.Is(err, openapi.ErrNoSpec) {
		return nil, err
	}
	rendered, err := chartCRDs(name, files[at].render, note)
	switch {
	case inPlace == nil:
		return rendered, err
	case err == nil:
		return openapi.Merge(rendered, inPlace), nil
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
	doc, err := merge(name, files, note)
	if errors.Is(err, openapi.ErrNoSpec) {
		return nil, absentError{name + ": with its default values the chart installs no CustomResourceDefinition; " +
			"for other values, pipe helm template --include-crds into the SOURCE -"}
	}
	return doc, err
}

// renderChart renders a chart's directory or archive, and keeps the documents that may be CRDs.
func renderChart(ctx context.Context, chart string, within fence.Fence) ([]file, error) {
	server, _ := catalog.NewCluster(catalog.Embedded(), nil, nil) // Without settings, none can be wrong.
	streams, err := helm.Render(ctx, chart, helm.Options{
		Targets: finding.Span(specs.Latest(), specs.Latest()), APIs: server.Discovery, Fence: within,
	})
	if err != nil {
		return nil, err
	}
	var files []file
	for _, stream := range streams {
		if stream.Rendered.Err != nil {
			return nil, stream.Rendered.Err
		}
		text, err := stream.Open()
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(text)
		if err = errors.Join(err, text.Close()); err != nil {
			return nil, err
		}
		if bytes.Contains(data, []byte("CustomResourceDefinition")) {
			files = append(files, file{name: stream.Name, read: func() ([]byte, error) { return data, nil }})
		}
	}
	return files, nil
}
