package upgrade

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/files"
)

// Patch joins the patches of all the files. The error names those that it had to leave out.
func (p *Plan) Patch() (patch string, notes []string, err error) {
	// git apply takes no path that leaves the directory, or that passes a link.
	base := files.RealPath(".")
	outside := slices.ContainsFunc(p.Edits, func(e Edit) bool { return !files.Within(files.RealPath(e.Path), base) })
	var all strings.Builder
	var errs []error
	for _, e := range p.Edits {
		path := files.RealPath(e.Path)
		if outside {
			base = filepath.VolumeName(path) + string(filepath.Separator)
		}
		path, _ = filepath.Rel(base, path) // Both are absolute, and on one volume.
		text, err := e.Change.Patch(filepath.ToSlash(path))
		all.WriteString(text)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s is left out: %w; use --write", e.Path, err))
		}
	}
	if outside {
		notes = append(notes, "some files are outside this directory, so the patch applies from "+base)
	}
	return all.String(), notes, errors.Join(errs...)
}
