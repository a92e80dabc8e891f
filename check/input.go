package check

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// Input is one stream of YAML or JSON documents.
type Input struct {
	Name string

	// Open is nil for the file at Name. It is called once.
	Open func() (io.ReadCloser, error)

	// Walked says that nobody named this file: it was found in a directory. Its
	// documents that are not manifests are skipped rather than refused.
	Walked bool
}

// File is the input at a path.
func File(path string) Input { return Input{Name: path} }

// Bytes is an input that is already in memory.
func Bytes(name string, data []byte) Input {
	return Input{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

func (in Input) read() (*object.File, error) {
	open := in.Open
	if open == nil {
		open = func() (io.ReadCloser, error) { return os.Open(in.Name) }
	}
	reader, err := open()
	if err != nil {
		return nil, err
	}
	data, err := files.ReadAll(in.Name, reader)
	return object.NewFile(in.Name, data), errors.Join(err, reader.Close())
}

// deploymentOf has a rendering for each input. It is nil without any.
func deploymentOf(inputs []Input) (d *object.Deployment, err error) {
	all := make([]*object.File, len(inputs))
	for i, in := range inputs {
		all[i], err = in.read()
		if err != nil {
			return nil, err
		}
	}
	if len(inputs) == 0 {
		return nil, nil
	}
	renderings := object.OfFiles(all...).Renderings
	for i, in := range inputs {
		renderings[i].Role.Walked = in.Walked
		if name := object.EnvironmentIn(filepath.ToSlash(filepath.Dir(in.Name))); name != "" {
			renderings[i].Environment = &object.Environment{Name: name}
		}
	}
	return object.NewDeployment(renderings), nil
}

// Check judges every object of the inputs, on all cores. An error means that the run
// failed, as when an input cannot be read; whatever is wrong with a manifest is a finding.
func (c *Checker) Check(ctx context.Context, inputs ...Input) (*finding.Result, error) {
	var live Live
	d, err := deploymentOf(inputs)
	if err == nil {
		live.Deployed, err = deploymentOf(c.options.Against)
	}
	if err == nil {
		live.Settings, err = deploymentOf(c.options.Beside)
	}
	if err != nil {
		return nil, err
	}
	if d == nil {
		d = object.OfFiles()
	}
	return c.CheckDeployment(ctx, d, live)
}
