package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/change/upgrade"
)

func readsStdin(paths []string) bool { return len(paths) == 0 || slices.Contains(paths, "-") }

// upgradeInputs are those of check, each with the reason that it cannot be edited, if there is one.
func (a *app) upgradeInputs(cmd *cobra.Command, f *upgradeFlags, paths []string, options check.Options) ([]upgrade.Input, error) {
	found, err := a.inputs(cmd, &f.input, paths, options)
	inputs := make([]upgrade.Input, len(found.Inputs))
	for i, in := range found.Inputs {
		inputs[i].Input = in
		switch {
		case in.Skip != "":
		case in.Rendered != nil:
			inputs[i].Frozen = "it is rendered output; edit the chart's template, or for a kustomization run again with --no-render"
		case in.Name == "stdin" && readsStdin(paths):
			inputs[i].Frozen = "it was piped in; change the file or template that it came from"
		case !isWholeFile(in):
			inputs[i].Frozen = "it is not a file of its own"
		}
	}
	return inputs, err
}

// isWholeFile is false for a pipe, and for a patch that is written inside a kustomization.
func isWholeFile(in check.Input) bool {
	if info, err := os.Stat(in.Name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	if !in.Patch {
		return true
	}
	reader, err := in.Reader()
	if err != nil {
		return false
	}
	text, readErr := io.ReadAll(reader)
	onDisk, err := os.ReadFile(in.Name)
	return errors.Join(readErr, err, reader.Close()) == nil && bytes.Equal(text, onDisk)
}

// patch joins the patches of all the files. The error names those that it had to leave out.
func (a *app) patch(plan *upgrade.Plan) (string, error) {
	var all strings.Builder
	var errs []error
	here, outside := walk.RealPath("."), false
	// git apply takes no path that leaves the directory, or that passes a link.
	for _, e := range plan.Edits {
		path, err := filepath.Rel(here, walk.RealPath(e.Path))
		outside = outside || err != nil || !filepath.IsLocal(path)
	}
	for _, e := range plan.Edits {
		path := walk.RealPath(e.Path)
		if outside {
			here = filepath.VolumeName(path) + string(filepath.Separator)
		}
		path, _ = filepath.Rel(here, path) // Both are absolute, and on one volume.
		text, err := e.Change.Patch(filepath.ToSlash(path))
		if all.WriteString(text); err != nil {
			errs = append(errs, fmt.Errorf("%s is left out: %w; use --write", e.Path, err))
		}
	}
	if outside {
		a.remark("some files are outside this directory, so the patch applies from %s", here)
	}
	return all.String(), errors.Join(errs...)
}
